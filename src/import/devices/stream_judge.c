/* What runs of STREAM and BabelStream say of a device's memory. */
#include "import/devices/stream.h"

#include <math.h>

/* The arrays must be this many times the caches, which are taken to have the second size where it is unknown. */
static const double least_over_caches = 4, usual_caches = 16 << 20;

/* Fewer threads than this share of the cores cannot keep the memory busy. */
static const double least_share_of_cores = 1.0 / 8;

/* A CPU's ordinary stores first read their line, which the benchmarks do not count. Scale then reports 2/3 of its
 * traffic and Triad 3/4, a ratio of 0.89; with streaming stores it is mostly near 1. Some builds that stream are as
 * low, but their traffic would then be more than the second share of the memory's limit. */
static const double highest_allocating_ratio = 0.92, highest_share_of_limit = 0.9;

/* Why the run did not measure the device's memory, or NULL. The caller frees it. */
static char *find_flaw(const RlStreamRun *run, const RlDevice *device)
{
    const double caches = fmax(rl_device_value(device, RL_KEY_L2_SIZE), rl_device_value(device, RL_KEY_L3_SIZE));
    const double needed = least_over_caches * (caches > 0 ? caches : usual_caches);
    const double cores = rl_device_value(device, RL_KEY_UNITS);
    if (run->failed)
        return g_strdup("it failed its own validation");
    if (run->bytes > 0 && run->bytes < needed)
        return g_strdup_printf("its arrays of %s in all stay partly in the caches; they need at least %s",
                               rl_format(run->bytes, RL_BYTES).text, rl_format(needed, RL_BYTES).text);
    if ((run->threads == 1 && cores != 1) || (run->threads > 0 && run->threads < least_share_of_cores * cores))
        return g_strdup_printf("it ran on %.0f thread%s; build it with OpenMP and use all cores", run->threads,
                               run->threads == 1 ? "" : "s");
    return NULL;
}

static bool stores_allocate(const RlStreamRun *run, const RlDevice *device)
{
    return device->is_cpu && run->scale > 0 && run->scale < highest_allocating_ratio * run->triad &&
           run->triad * 4 / 3 < highest_share_of_limit * rl_device_value(device, RL_KEY_MEMORY_BANDWIDTH);
}

static void keep_highest(RlFigure *figure, double value, RlOrigin origin)
{
    if (value >= 1 && value < 1e20 && value > figure->value)
        *figure = (RlFigure){.value = value, .origin = origin};
}

void rl_stream_runs_judge(const GArray *runs, RlDevice *device, RlFigure *figures)
{
    for (guint i = 0; i < runs->len; i++) {
        const RlStreamRun *run = &g_array_index(runs, RlStreamRun, i);
        g_autofree char *flaw = find_flaw(run, device);
        if (flaw) {
            g_autofree char *note = g_strconcat("a run of the bandwidth benchmark is left out: ", flaw, NULL);
            rl_device_set_note(device, "stream", note);
            continue;
        }
        keep_highest(&figures[RL_KEY_DRAM_COPY], run->copy, RL_ORIGIN_MEASURED);
        keep_highest(&figures[RL_KEY_DRAM_TRIAD], run->triad, RL_ORIGIN_MEASURED);
        double triad = run->triad;
        if (stores_allocate(run, device)) {
            triad *= 4.0 / 3;
            keep_highest(&figures[RL_KEY_DRAM_COPY], run->scale * 3 / 2, RL_ORIGIN_ESTIMATED);
            keep_highest(&figures[RL_KEY_DRAM_TRIAD], triad, RL_ORIGIN_ESTIMATED);
        }
        /* A dot product that is slower than the triad is held back by its sum. */
        if (run->dot >= triad)
            keep_highest(&figures[RL_KEY_DRAM_READ], run->dot, RL_ORIGIN_MEASURED);
    }
    /* Without a datasheet, the roof is the best that was seen. */
    if (runs->len > 0 && rl_device_value(device, RL_KEY_DRAM_READ) == 0 && figures[RL_KEY_DRAM_READ].value == 0)
        keep_highest(&figures[RL_KEY_DRAM_READ],
                     fmax(figures[RL_KEY_DRAM_COPY].value, figures[RL_KEY_DRAM_TRIAD].value), RL_ORIGIN_ESTIMATED);
    if (figures[RL_KEY_DRAM_TRIAD].origin == RL_ORIGIN_ESTIMATED)
        rl_device_set_note(device, "write-allocate",
                           "the benchmark's stores first read their cache lines, which it does not count, so "
                           "`dram.triad` is 4/3 of its Triad, and `dram.copy` at least 3/2 of its Scale");
}
