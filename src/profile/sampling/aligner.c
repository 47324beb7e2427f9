#include "profile/sampling/aligner.h"

#include "profile/sampling/offset.h"

enum {
    BATCH = 2048,            /* samples that share one offset */
    MOST_SAMPLES = 1 << 17,  /* that wait for the end of a long kernel */
    MOST_SPANS = 1 << 19,    /* that wait for their samples */
    LATENESS = 1000000000,   /* nanoseconds by which one span may arrive after a later one */
    LONGEST_SAMPLE = 500000, /* a longer one covers a stop of the timer, and some of its counters have filled up */
    LEAD = 10000,            /* the device is busy with a launch for up to this long before and after it */
};

struct RlAligner {
    RlReadings *readings;
    GArray *samples;  /* in order */
    GArray *spans;    /* RlSpan, as they came */
    GArray *switches; /* RlSpan: recent samples in which the device changed from one process to another */
    uint64_t latest_span, latest_sample; /* ends */
    uint64_t complete_from;              /* spans before this time may have been dropped */
    uint64_t settled;                    /* the end of the samples that were passed on */
    RlSamplingSummary summary;
};

RlAligner *rl_aligner_new(RlReadings *readings)
{
    RlAligner *aligner = g_new(RlAligner, 1);
    *aligner = (RlAligner){.readings = readings,
                           .samples = g_array_new(false, false, sizeof(RlSample)),
                           .spans = g_array_new(false, false, sizeof(RlSpan)),
                           .switches = g_array_new(false, false, sizeof(RlSpan))};
    return aligner;
}

void rl_aligner_free(RlAligner *aligner)
{
    g_array_unref(aligner->samples);
    g_array_unref(aligner->spans);
    g_array_unref(aligner->switches);
    g_free(aligner);
}

static int by_start(const void *a, const void *b)
{
    const RlSpan *first = a, *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

/* Keeps their order. */
static void drop_ended(GArray *spans, uint64_t time)
{
    RlSpan *all = (RlSpan *)spans->data;
    guint kept = 0;
    for (guint i = 0; i < spans->len; i++)
        if (all[i].end > time)
            all[kept++] = all[i];
    g_array_set_size(spans, kept);
}

/* The spans that start before `time`, in order. */
static GArray *spans_before(const RlAligner *aligner, uint64_t time)
{
    GArray *spans = g_array_new(false, false, sizeof(RlSpan));
    for (guint i = 0; i < aligner->spans->len; i++)
        if (g_array_index(aligner->spans, RlSpan, i).start < time)
            g_array_append_val(spans, g_array_index(aligner->spans, RlSpan, i));
    g_array_sort(spans, by_start);
    return spans;
}

/* A launch that the device left for another process spans that one's work too. */
static bool was_interrupted(const RlAligner *aligner, const RlSpan *span)
{
    const RlSpan *switches = (const RlSpan *)aligner->switches->data;
    guint low = 0, high = aligner->switches->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (switches[middle].end + aligner->summary.offset <= span->start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < aligner->switches->len && switches[low].start + aligner->summary.offset < span->end;
}

/* `near` holds the spans that come within LEAD of the sample, in the order of their starts. */
static void pass_on(RlAligner *aligner, const RlSample *sample, const GArray *near, GArray *overlaps)
{
    const double seconds = (double)(sample->end - sample->start) * 1e-9;
    bool is_spoilt = sample->values[RL_CHANNEL_SWITCHING] > 0;
    uint64_t covered_until = 0, total = 0, doubled = 0;
    g_array_set_size(overlaps, 0);
    for (guint i = 0; i < near->len; i++) {
        const RlSpan *span = &g_array_index(near, RlSpan, i);
        const uint64_t start = MAX(span->start, sample->start), end = MIN(span->end, sample->end);
        if (end <= start)
            continue;
        const RlOverlap overlap = {span->task, (float)(end - start) / (float)(span->end - span->start)};
        g_array_append_val(overlaps, overlap);
        total += end - start;
        doubled += CLAMP(covered_until, start, end) - start;
        covered_until = MAX(covered_until, end);
        is_spoilt |= was_interrupted(aligner, span);
    }
    if (near->len == 0)
        aligner->summary.foreign += seconds * rl_sample_busy_share(sample);
    if (overlaps->len == 0)
        return;
    *(is_spoilt ? &aligner->summary.spoilt : &aligner->summary.used) += seconds;
    if (!is_spoilt)
        rl_readings_add(aligner->readings, sample, MIN(2 * (float)doubled / (float)total, 1),
                        (const RlOverlap *)overlaps->data, overlaps->len);
}

static void settle(RlAligner *aligner, guint count)
{
    const RlSample *samples = (const RlSample *)aligner->samples->data;
    const uint64_t end = samples[count - 1].end, margin = RL_LARGEST_OFFSET + LEAD;
    g_autoptr(GArray) spans = spans_before(aligner, end + margin);
    g_autoptr(GArray) near = g_array_new(false, false, sizeof(RlSpan));
    g_autoptr(GArray) overlaps = g_array_new(false, false, sizeof(RlOverlap));
    const int64_t offset = aligner->summary.offset =
        rl_clock_offset(samples, count, (const RlSpan *)spans->data, spans->len, aligner->summary.offset);
    for (guint i = 0, next = 0; i < count; i++) {
        RlSample sample = samples[i];
        sample.start += offset;
        sample.end += offset;
        for (; next < spans->len && g_array_index(spans, RlSpan, next).start < sample.end + LEAD; next++)
            g_array_append_val(near, g_array_index(spans, RlSpan, next));
        drop_ended(near, sample.start - LEAD);
        if (sample.start >= aligner->complete_from)
            pass_on(aligner, &sample, near, overlaps);
    }
    aligner->settled = end + offset;
    g_array_remove_range(aligner->samples, 0, count);
    drop_ended(aligner->spans, end - margin);
    uint64_t earliest = end;
    for (guint i = 0; i < aligner->spans->len; i++)
        earliest = MIN(earliest, g_array_index(aligner->spans, RlSpan, i).start);
    drop_ended(aligner->switches, MAX(earliest, margin) - margin);
}

static void settle_what_is_due(RlAligner *aligner)
{
    while (aligner->samples->len >= MOST_SAMPLES ||
           (aligner->samples->len >= BATCH &&
            g_array_index(aligner->samples, RlSample, BATCH - 1).end + LATENESS < aligner->latest_span))
        settle(aligner, BATCH);
}

/* Samples have stopped, or there never were any. */
static void make_room_for_spans(RlAligner *aligner)
{
    if (aligner->samples->len > 0)
        settle(aligner, MIN(aligner->samples->len, BATCH));
    if (aligner->spans->len < MOST_SPANS)
        return;
    for (guint i = 0; i < MOST_SPANS / 2; i++)
        aligner->complete_from = MAX(aligner->complete_from, g_array_index(aligner->spans, RlSpan, i).end);
    g_array_remove_range(aligner->spans, 0, MOST_SPANS / 2);
}

void rl_aligner_add_span(RlAligner *aligner, RlSpan span)
{
    if (span.start < aligner->settled)
        rl_readings_forget(aligner->readings, span.start, span.end);
    g_array_append_val(aligner->spans, span);
    aligner->latest_span = MAX(aligner->latest_span, span.end);
    if (aligner->spans->len >= MOST_SPANS)
        make_room_for_spans(aligner);
    settle_what_is_due(aligner);
}

/* CUPTI gives stale times to the last samples that fit into its image. */
static bool makes_sense(const RlAligner *aligner, const RlSample *sample)
{
    const float most_a_cycle = 1e6F, most_cycles_a_nanosecond = 10, cycles = sample->values[RL_CHANNEL_CYCLES];
    bool is_sound = sample->start >= MAX(aligner->latest_sample, 2 * RL_LARGEST_OFFSET + LEAD) &&
                    sample->end > sample->start && sample->end < INT64_MAX && cycles > 0 &&
                    cycles < most_cycles_a_nanosecond * (float)(sample->end - sample->start);
    for (RlChannel channel = 0; channel < RL_CHANNEL_COUNT; channel++)
        is_sound = is_sound && sample->values[channel] < most_a_cycle * cycles;
    return is_sound;
}

void rl_aligner_add_sample(RlAligner *aligner, const RlSample *sample)
{
    if (!makes_sense(aligner, sample))
        return;
    if (sample->end - sample->start <= LONGEST_SAMPLE) {
        aligner->latest_sample = sample->end;
        g_array_append_vals(aligner->samples, sample, 1);
    }
    if (sample->values[RL_CHANNEL_SWITCHING] > 0 && aligner->switches->len < MOST_SAMPLES)
        g_array_append_vals(aligner->switches, &(RlSpan){.start = sample->start, .end = sample->end}, 1);
    settle_what_is_due(aligner);
}

void rl_aligner_finish(RlAligner *aligner)
{
    while (aligner->samples->len > 0)
        settle(aligner, MIN(aligner->samples->len, BATCH));
}

RlSamplingSummary rl_aligner_summary(const RlAligner *aligner)
{
    return aligner->summary;
}
