#include "profile/sampling/offset.h"

#include <glib.h>
#include <math.h>

enum {
    MOST_EDGES = 192,
    FEWEST_EDGES = 8,
    COARSE_STEP = 8000, /* nanoseconds */
    FINEST_STEP = 125,
};

/* A sample between these shares of busy time has the start or the end of some work in it. */
static const double nearly_idle = 0.1, nearly_full = 0.8;
/* A new offset must bring the misfit down to this share, and to this mean square of the busy share. */
static const double clear_gain = 0.8, good_fit = 0.15 * 0.15;

/* A stretch in which kernels ran without a break. */
typedef struct {
    uint64_t start, end;
    uint64_t before; /* the length of all earlier ones */
} Stretch;

static GArray *merge_kernels(const RlSpan *spans, size_t count)
{
    GArray *stretches = g_array_new(false, false, sizeof(Stretch));
    Stretch open = {0};
    for (const RlSpan *span = spans; span < spans + count; span++) {
        if (span->is_copy)
            continue;
        if (span->start > open.end) {
            g_array_append_val(stretches, open);
            open = (Stretch){span->start, span->end, open.before + open.end - open.start};
        }
        open.end = MAX(open.end, span->end);
    }
    return g_array_append_val(stretches, open);
}

static uint64_t busy_until(const GArray *stretches, uint64_t time)
{
    guint low = 0, high = stretches->len; /* the first stretch starts at 0 */
    while (high - low > 1) {
        const guint middle = (low + high) / 2;
        *(g_array_index(stretches, Stretch, middle).start <= time ? &low : &high) = middle;
    }
    const Stretch *stretch = &g_array_index(stretches, Stretch, low);
    return stretch->before + MIN(time, stretch->end) - stretch->start;
}

/* An excess that all samples share counts half, since the device is busy for a little longer than each kernel runs. */
static double misfit(const GPtrArray *edges, const GArray *stretches, int64_t offset)
{
    double sum = 0, squares = 0;
    for (guint i = 0; i < edges->len; i++) {
        const RlSample *sample = edges->pdata[i];
        const uint64_t busy =
            busy_until(stretches, sample->end + offset) - busy_until(stretches, sample->start + offset);
        const double excess = rl_sample_busy_share(sample) - (double)busy / (double)(sample->end - sample->start);
        sum += excess;
        squares += excess * excess;
    }
    return (squares - sum * sum / edges->len / 2) / edges->len;
}

int64_t rl_clock_offset(const RlSample *samples, size_t sample_count, const RlSpan *spans, size_t span_count,
                        int64_t before)
{
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    for (size_t i = 0; i < sample_count && edges->len < MOST_EDGES; i++) {
        const double busy = rl_sample_busy_share(&samples[i]);
        if (busy > nearly_idle && busy < nearly_full)
            g_ptr_array_add(edges, (void *)&samples[i]);
    }
    if (edges->len < FEWEST_EDGES)
        return before;
    g_autoptr(GArray) stretches = merge_kernels(spans, span_count);
    const double at_first = misfit(edges, stretches, before);
    double least = at_first;
    int64_t best = before, centre = 0;
    for (int64_t step = COARSE_STEP, reach = RL_LARGEST_OFFSET; step >= FINEST_STEP; reach = step, step /= 4) {
        for (int64_t offset = centre - reach; offset <= centre + reach; offset += step) {
            const double value = ABS(offset) <= RL_LARGEST_OFFSET ? misfit(edges, stretches, offset) : INFINITY;
            best = value < least ? offset : best;
            least = fmin(value, least);
        }
        centre = best;
    }
    return least < clear_gain * at_first && least < good_fit ? best : before;
}
