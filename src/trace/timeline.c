#include "trace/timeline.h"

#include "trace/bursts.h"
#include "trace/fusion.h"
#include "trace/steady.h"

#include <math.h>

enum {
    WINDOW = 1 << 15, /* operations kept for sorting; one may arrive up to half this many out of order */
};

static const double nanosecond = 1e-9;

/* What the operations pass through, once they are in order. */
typedef struct {
    RlBursts bursts;
    RlFusion fusion;
    RlHistory history;
    bool has_range;
    double after;      /* nanoseconds; negative to look for a warm-up */
    bool is_before;    /* `after` is still to come */
    uint64_t visit;    /* of the latest work */
    uint64_t work_end; /* of the selected work, and of its kernels */
    uint64_t kernels_end;
} Sweep;

struct RlTimeline {
    GArray *pending; /* RlOperation */
    uint64_t latest; /* the last time seen */
    RlSelection *selection;
    Sweep sweep;
};

RlTimeline *rl_timeline_new(void)
{
    RlTimeline *timeline = g_new0(RlTimeline, 1);
    timeline->pending = g_array_new(false, false, sizeof(RlOperation));
    timeline->sweep.fusion.known = rl_known_runs_new();
    timeline->sweep.history = rl_history_new();
    return timeline;
}

void rl_timeline_free(RlTimeline *timeline)
{
    g_array_unref(timeline->pending);
    g_hash_table_unref(timeline->sweep.fusion.known);
    rl_history_clear(&timeline->sweep.history);
    g_free(timeline);
}

void rl_timeline_select(RlTimeline *timeline, RlSelection *selection)
{
    timeline->selection = selection;
    timeline->sweep.has_range = selection && rl_selection_range(selection);
    timeline->sweep.after = selection ? rl_selection_after(selection) / nanosecond : 0;
    timeline->sweep.is_before = timeline->sweep.after > 0;
}

static void add_gap(RlRecording *totals, const RlPlacedOperation *placed)
{
    totals->span += placed->gap;
    totals->idle += placed->gap;
    totals->gaps += placed->gap >= RL_SHORTEST_GAP;
    totals->longest_gap = fmax(totals->longest_gap, placed->gap);
    for (RlGap cause = 0; cause < RL_GAP_COUNT; cause++)
        totals->idle_by[cause] += placed->idle_by[cause];
}

/* Moves `end` on to the operation's, and returns the time that this covers. */
static double cover(uint64_t *end, const RlOperation *operation)
{
    const uint64_t from = MAX(operation->start, *end);
    *end = MAX(operation->end, *end);
    return (double)(*end - from);
}

static void add_work(Sweep *sweep, const RlPlacedOperation *placed)
{
    const RlOperation *operation = &placed->operation;
    RlRecording *totals = &sweep->history.totals;
    totals->span += cover(&sweep->work_end, operation);
    totals->kernels += operation->kind == RL_OPERATION_KERNEL ? cover(&sweep->kernels_end, operation) : 0;
    totals->launches += !operation->in_graph;
    totals->slack += placed->slack;
    rl_fusion_add(&sweep->fusion, placed, &sweep->history);
}

/* The gap before an operation closes a stretch, so that a steady state can start with work. */
static void start_stretch_if_due(Sweep *sweep, const RlPlacedOperation *placed)
{
    if (sweep->after < 0) {
        rl_history_close_if_due(&sweep->history);
    } else if (sweep->is_before && placed->elapsed >= sweep->after) {
        rl_fusion_end_runs(&sweep->fusion, &sweep->history);
        rl_history_close(&sweep->history);
        sweep->is_before = false;
    }
}

/* A gap or a wait is in a range if it follows work of the same visit. */
static void keep_if_selected(void *data, const RlPlacedOperation *placed)
{
    Sweep *sweep = data;
    const RlOperation *operation = &placed->operation;
    const bool is_work = rl_operation_is_work(operation);
    const bool is_launched = operation->kind != RL_OPERATION_WAIT && operation->kind != RL_OPERATION_PAUSE;
    const uint64_t visit = is_launched ? operation->visit : sweep->visit;
    const bool is_selected = !sweep->has_range || visit;
    if (is_selected && visit == sweep->visit)
        add_gap(&sweep->history.totals, placed);
    if (is_work) {
        start_stretch_if_due(sweep, placed);
        if (visit != sweep->visit)
            rl_fusion_end_runs(&sweep->fusion, &sweep->history);
        sweep->visit = visit;
    }
    if (!is_selected)
        return;
    const double time = (double)(operation->end - operation->start);
    const bool is_upload = operation->kind == RL_OPERATION_COPY && !operation->is_download;
    if (is_work)
        add_work(sweep, placed);
    if (is_launched)
        rl_history_add(&sweep->history, &(RlItemSums){operation->item, operation->work, 1, time, operation->size,
                                                      placed->exclusive, placed->critical, is_upload});
    if (operation->kind == RL_OPERATION_WAIT) {
        sweep->history.totals.waits++;
        sweep->history.totals.waited += time;
    }
}

static int by_start(const void *a, const void *b)
{
    const RlOperation *first = a, *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

static void sweep_earliest(GArray *pending, guint count, Sweep *sweep)
{
    g_array_sort(pending, by_start);
    for (guint i = 0; i < count; i++)
        rl_bursts_add(&sweep->bursts, &g_array_index(pending, RlOperation, i), keep_if_selected, sweep);
}

void rl_timeline_add(RlTimeline *timeline, RlOperation operation)
{
    if (operation.kind == RL_OPERATION_UNTIMED)
        operation.start = operation.end = MAX(timeline->latest, 1);
    if (operation.start == 0 || operation.end < operation.start)
        return;
    timeline->latest = MAX(timeline->latest, operation.end);
    g_array_append_val(timeline->pending, operation);
    if (timeline->pending->len == WINDOW) {
        sweep_earliest(timeline->pending, WINDOW / 2, &timeline->sweep);
        g_array_remove_range(timeline->pending, 0, WINDOW / 2);
    }
}

/* Returns the first stretch to keep, and says why in `recording`. */
static guint choose_start(const Sweep *sweep, RlRecording *recording)
{
    const RlHistory *history = &sweep->history;
    if (sweep->after >= 0) {
        recording->after = sweep->after;
        return sweep->is_before ? history->stretches->len : history->stretches->len - 1;
    }
    const RlSteadyState steady = rl_history_steady_state(history);
    g_auto(RlStretch) before = rl_history_sum(history, 0, steady.first);
    *(steady.is_warm_up ? &recording->warm_up : &recording->steady_from) = before.totals.span;
    return steady.is_warm_up ? steady.first : 0;
}

static void describe_left_out(const RlStretch *start, RlTimelineTotals *totals)
{
    double largest = 0;
    totals->recording.left_out = start->totals.span - start->totals.idle;
    for (guint i = 0; i < start->items->len; i++) {
        const RlItemSums *sums = &g_array_index(start->items, RlItemSums, i);
        totals->recording.left_out_launches += sums->work ? sums->count : 0;
        if (sums->work && sums->time > largest) {
            largest = sums->time;
            totals->largest_left_out = sums->item;
        }
    }
}

/* Some runtimes wait in ways that no trace shows, by polling or through callbacks. */
static void blame_busy_device(RlRecording *recording, GArray *items)
{
    if (!rl_is_device_bound(recording->span - recording->idle, recording->span))
        return;
    recording->slack = recording->span - recording->idle;
    for (guint i = 0; i < items->len; i++)
        g_array_index(items, RlItemSums, i).critical = g_array_index(items, RlItemSums, i).exclusive;
}

/* Takes the runs of elementwise kernels out of the items. */
static void take_runs(const RlFusion *fusion, RlTimelineTotals *totals, GStringChunk *texts)
{
    const RlItemSums *items = (const RlItemSums *)totals->kept->data, *best = items;
    guint count = 0;
    for (; count < totals->kept->len && items[count].item < RL_FIRST_ITEM; count++) {
        totals->recording.fusable += items[count].critical;
        best = items[count].critical > best->critical ? &items[count] : best;
    }
    g_autofree char *labels = count > 0 ? rl_fusion_describe(fusion, best->item) : NULL;
    totals->recording.fusable_run = labels ? g_string_chunk_insert(texts, labels) : NULL;
    g_array_remove_range(totals->kept, 0, count);
}

static void convert_to_seconds(RlRecording *recording)
{
    for (const RlRecordingKey *key = rl_recording_keys; key->name; key++) {
        double *value = G_STRUCT_MEMBER_P(recording, key->offset);
        if (key->dimension == RL_SECONDS)
            *value = round(*value) * nanosecond;
    }
}

static RlTimelineTotals sum_up(const Sweep *sweep, GStringChunk *texts)
{
    RlRecording start = {0};
    const guint first = choose_start(sweep, &start);
    const RlStretch kept = rl_history_sum(&sweep->history, first, sweep->history.stretches->len);
    g_auto(RlStretch) left_out = rl_history_sum(&sweep->history, 0, first);
    RlTimelineTotals totals = {.recording = kept.totals, .kept = kept.items};
    RlRecording *recording = &totals.recording;
    recording->after = start.after;
    recording->warm_up = start.warm_up;
    recording->steady_from = start.steady_from;
    /* The first kernels may run beside a copy that was left out. */
    recording->kernels = fmin(recording->kernels, recording->span - recording->idle);
    recording->copies = recording->span - recording->idle - recording->kernels;
    describe_left_out(&left_out, &totals);
    blame_busy_device(recording, totals.kept);
    take_runs(&sweep->fusion, &totals, texts);
    convert_to_seconds(recording);
    return totals;
}

RlTimelineTotals rl_timeline_totals(RlTimeline *timeline, GStringChunk *texts)
{
    g_autofree Sweep *sweep = g_memdup2(&timeline->sweep, sizeof *sweep);
    sweep->history = rl_history_copy(&timeline->sweep.history);
    sweep_earliest(timeline->pending, timeline->pending->len, sweep);
    rl_bursts_finish(&sweep->bursts, keep_if_selected, sweep);
    rl_fusion_end_runs(&sweep->fusion, &sweep->history);
    rl_history_close(&sweep->history);
    RlTimelineTotals totals = sum_up(sweep, texts);
    if (sweep->has_range && totals.recording.span == 0)
        g_array_set_size(totals.kept, 0);
    if (timeline->selection) {
        totals.recording.range = rl_selection_range(timeline->selection);
        rl_selection_note(timeline->selection, sweep->bursts.elapsed * nanosecond, sweep->history.closed_span > 0,
                          totals.kept->len > 0);
    }
    rl_history_clear(&sweep->history);
    return totals;
}
