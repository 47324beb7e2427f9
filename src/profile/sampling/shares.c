#include "profile/sampling/shares.h"

#include <math.h>

enum {
    LANES = 8, /* the channels, padded for the compiler's vectors */
    ITERATIONS = 60,
};
G_STATIC_ASSERT((int)RL_WORK_CHANNELS <= LANES && LANES <= (int)RL_CHANNEL_COUNT);

typedef struct {
    float at[LANES];
} Vector;

static const float least_work = 1e-6F; /* keeps divisions defined, and numbers normal */
static const float momentum = 0.8F;    /* the power of an estimate's last change that its next one repeats */
static const float largest_push = 2;
static const double start_spread = 4; /* the second solution starts up to this factor off the first */

/* What limits the accuracy, however many samples there are. */
static const double unevenness = 0.1;        /* of a launch's rate, from one sample to the next */
static const double unseen_unevenness = 0.3; /* between the part of a launch that was seen and the rest */
static const double edge_seconds = 0.5e-6;   /* by which a launch's work may lie off its recorded start and end */
static const double lasting_misfit = 0.5;    /* the share of the samples' misfit that recurs at each launch's ends */
static const double counter_error = 0.01;

typedef struct {
    RlReadingList list;
    guint count;
    const RlTaskLimits *limits;
    float *launches; /* of each task in all readings, weighted */
    Vector *work;    /* of each task */
} Problem;

static inline Vector expect(const Vector *work, const RlOverlap *overlaps, guint count)
{
    Vector sum;
    for (int c = 0; c < LANES; c++)
        sum.at[c] = least_work * least_work;
    for (guint i = 0; i < count; i++)
        for (int c = 0; c < LANES; c++)
            sum.at[c] += overlaps[i].launches * work[overlaps[i].task].at[c];
    return sum;
}

/* Sums, for each task, how its readings compare with what the estimates make of them. */
static void compare(const Problem *problem, Vector *restrict ratios)
{
    const RlOverlap *overlaps = (const RlOverlap *)problem->list.overlaps->data;
    memset(ratios, 0, problem->count * sizeof *ratios);
    for (guint i = 0; i < problem->list.readings->len; i++) {
        const RlReading *reading = &g_array_index(problem->list.readings, RlReading, i);
        Vector ratio = expect(problem->work, overlaps, reading->count);
        for (int c = 0; c < LANES; c++)
            ratio.at[c] = reading->weight * reading->sample.values[c] / ratio.at[c];
        for (const RlOverlap *end = overlaps + reading->count; overlaps < end; overlaps++) {
            const RlOverlap overlap = *overlaps;
            for (int c = 0; c < LANES; c++)
                ratios[overlap.task].at[c] += overlap.launches * ratio.at[c];
        }
    }
}

/* Otherwise a tiny kernel would take the blame for whatever is uneven in its neighbours. */
static void keep_within(Vector *work, double most_bytes)
{
    const float share =
        (float)fmin(most_bytes / (work->at[RL_CHANNEL_DRAM_READ] + work->at[RL_CHANNEL_DRAM_WRITTEN]), 1);
    work->at[RL_CHANNEL_DRAM_READ] *= share;
    work->at[RL_CHANNEL_DRAM_WRITTEN] *= share;
}

/* The plain iteration creeps, so all but the first and last few steps are pushed on the way that they were going. */
static void *solve(void *data)
{
    const Problem *problem = data;
    g_autofree Vector *ratios = g_new(Vector, problem->count), *last = g_new0(Vector, problem->count);
    const int plain = 3;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        const bool pushes = iteration >= plain && iteration < ITERATIONS - plain;
        compare(problem, ratios);
        for (guint task = 0; task < problem->count; task++) {
            for (int c = 0; c < LANES && problem->launches[task] > 0; c++) {
                float *work = &problem->work[task].at[c];
                const float next = MAX(*work * ratios[task].at[c] / problem->launches[task], least_work);
                const float change = pushes ? next / last[task].at[c] : 1;
                last[task].at[c] = next;
                *work = next * CLAMP(1 + momentum * (change - 1), 1 / largest_push, largest_push);
            }
            keep_within(&problem->work[task], problem->limits[task].most_bytes);
        }
    }
    return NULL;
}

/* Every task starts at one rate, times a random factor of up to `spread`. The scale does not matter. */
static Vector *first_guess(const Problem *problem, double spread)
{
    Vector *work = g_new(Vector, problem->count);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint task = 0; task < problem->count; task++)
        for (int c = 0; c < LANES; c++)
            work[task].at[c] =
                (float)(problem->limits[task].seconds * 1e9 * pow(spread, g_rand_double_range(random, -1, 1)));
    return work;
}

/* Sums over the readings of one task, for one channel. */
typedef struct {
    double scatter;   /* of the readings round what is expected of them */
    double grip;      /* how much they change with this task's work */
    double misfit;    /* the squares of their differences from what is expected, each times its say */
    double say;       /* in the solution, which is greater for a reading with less in it */
    double contested; /* of their work: it was done while this task and others ran at once */
    double rate;      /* of all work in them, a second */
} Fit;

static Fit *measure_fit(const Problem *problem)
{
    Fit *fits = g_new0(Fit, (size_t)problem->count * RL_WORK_CHANNELS);
    const RlOverlap *overlaps = (const RlOverlap *)problem->list.overlaps->data;
    for (guint i = 0; i < problem->list.readings->len; i++) {
        const RlReading *reading = &g_array_index(problem->list.readings, RlReading, i);
        const Vector expected = expect(problem->work, overlaps, reading->count);
        const double seconds = (double)(reading->sample.end - reading->sample.start) * 1e-9;
        for (const RlOverlap *end = overlaps + reading->count; overlaps < end; overlaps++)
            for (int c = 0; c < RL_WORK_CHANNELS; c++) {
                Fit *fit = &fits[(size_t)overlaps->task * RL_WORK_CHANNELS + c];
                const double launches = reading->weight * overlaps->launches;
                const double miss = reading->sample.values[c] / expected.at[c] - 1;
                const double share = overlaps->launches * problem->work[overlaps->task].at[c] / expected.at[c];
                /* A sample that is all this task's, and holds whole launches, is not upset by an uneven rate. */
                const double uneven = unevenness * (1 - share * fmin(overlaps->launches, 1));
                fit->scatter += launches * launches * (miss * miss + uneven * uneven);
                fit->misfit += launches * miss * miss * expected.at[c];
                fit->say += launches / expected.at[c];
                fit->contested += reading->weight * reading->crowding * expected.at[c] * share * fdim(1, share);
                fit->grip += launches * share;
                fit->rate += launches * reading->sample.values[c] / seconds;
            }
    }
    return fits;
}

/* Where the readings cannot tell tasks apart, the solution depends on its start: `other` shows by how much. Tasks that
 * run at once hold each other up, so their rates are anything but even, and what they contest stays in doubt. */
static RlSampledWork judge(const Problem *problem, guint task, const Vector *other, const Fit *fits)
{
    const double launches = problem->launches[task];
    RlSampledWork work = {.is_seen = launches > 0};
    for (int c = 0; c < RL_WORK_CHANNELS && work.is_seen; c++) {
        const double value = problem->work[task].at[c];
        const double errors[] = {
            value * sqrt(fits[c].scatter) / fmax(fits[c].grip, DBL_MIN),
            value - other->at[c],
            value * unseen_unevenness * fdim(1, launches),
            edge_seconds * fits[c].rate / launches,
            lasting_misfit * sqrt(fits[c].misfit / fits[c].say),
            fits[c].contested / launches,
            value * counter_error,
        };
        work.values[c] = value > 2 * least_work ? value : 0;
        for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
            work.errors[c] = rl_add_errors(work.errors[c], errors[i]);
    }
    return work;
}

RlSampledWork *rl_share_out(RlReadingList list, const RlTaskLimits *limits, guint count)
{
    g_autofree float *launches = g_new0(float, count);
    const RlOverlap *overlaps = (const RlOverlap *)list.overlaps->data;
    double cycles = 0, nanoseconds = 0;
    for (guint i = 0; i < list.readings->len; i++) {
        const RlReading *reading = &g_array_index(list.readings, RlReading, i);
        cycles += reading->sample.values[RL_CHANNEL_CYCLES];
        nanoseconds += (double)(reading->sample.end - reading->sample.start);
        for (const RlOverlap *end = overlaps + reading->count; overlaps < end; overlaps++)
            launches[overlaps->task] += reading->weight * overlaps->launches;
    }
    Problem first = {list, count, limits, launches, NULL}, second = first;
    g_autofree Vector *work = first.work = first_guess(&first, 1);
    g_autofree Vector *other = second.work = first_guess(&second, start_spread);
    GThread *beside = g_thread_try_new("shares", solve, &second, NULL);
    solve(&first);
    g_autofree Fit *fits = measure_fit(&first);
    beside ? g_thread_join(beside) : solve(&second);
    RlSampledWork *found = g_new(RlSampledWork, count);
    for (guint task = 0; task < count; task++) {
        found[task] = judge(&first, task, &other[task], &fits[(size_t)task * RL_WORK_CHANNELS]);
        found[task].cycles = limits[task].seconds * 1e9 * cycles / fmax(nanoseconds, 1);
    }
    return found;
}
