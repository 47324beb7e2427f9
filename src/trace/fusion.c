#include "trace/fusion.h"

#include "core/symbol.h"

#include <math.h>

GHashTable *rl_known_runs_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

/* Runs are numbered from 1, by their kernels' names. */
static uint32_t number_run(GHashTable *known, const RlKernelRun *run)
{
    g_autoptr(GBytes) names = g_bytes_new(run->names, (size_t)run->length * sizeof *run->names);
    const guint next = g_hash_table_size(known) + 1;
    if (next < RL_FIRST_ITEM && !g_hash_table_contains(known, names))
        g_hash_table_insert(known, g_bytes_ref(names), GUINT_TO_POINTER(next));
    return GPOINTER_TO_UINT(g_hash_table_lookup(known, names));
}

static void end_run(GHashTable *known, RlKernelRun *run, RlHistory *history)
{
    if (run->length > 1) {
        run->saved.item = number_run(known, run);
        run->saved.count = 1;
        rl_history_add(history, &run->saved);
    }
    if (run->length > 0)
        *run = (RlKernelRun){0};
}

/* A launch that is in the run already is the next turn of a loop, and the same kernel again is for another array. */
static bool extends(const RlKernelRun *run, const RlPlacedOperation *placed)
{
    for (int i = 0; i < run->length; i++)
        if (run->works[i] == placed->operation.work)
            return false;
    const bool is_again = run->length > 0 && run->names[run->length - 1] == placed->operation.name;
    return placed->operation.name && !is_again && run->length < RL_LONGEST_RUN &&
           placed->idle_by[RL_GAP_SYNC] + placed->idle_by[RL_GAP_HOST] == 0;
}

void rl_fusion_add(RlFusion *fusion, const RlPlacedOperation *placed, RlHistory *history)
{
    RlKernelRun *run = &fusion->open[placed->operation.stream % RL_FUSION_STREAMS];
    if (!extends(run, placed))
        end_run(fusion->known, run, history);
    if (!placed->operation.name)
        return;
    if (run->length > 0) {
        const double on_device = fmin(run->longest, placed->exclusive);
        const double gap = placed->idle_by[RL_GAP_LAUNCH] + placed->idle_by[RL_GAP_GRAPH];
        /* A host that is late saves the launch: the gap, and its part that a short kernel hid. */
        const double on_host = fmin(on_device, placed->idle_by[RL_GAP_LAUNCH]);
        run->saved.exclusive += gap + on_device;
        run->saved.critical += gap + fmax(fmin(on_device, placed->critical), on_host);
    }
    run->longest = fmax(run->longest, placed->exclusive);
    run->names[run->length] = placed->operation.name;
    run->works[run->length++] = placed->operation.work;
}

void rl_fusion_end_runs(RlFusion *fusion, RlHistory *history)
{
    for (int i = 0; i < RL_FUSION_STREAMS; i++)
        end_run(fusion->known, &fusion->open[i], history);
}

static char *join_labels(GBytes *run)
{
    gsize size;
    const char *const *names = g_bytes_get_data(run, &size);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < size / sizeof *names; i++) {
        g_autofree char *label = rl_kernel_label(names[i]);
        g_string_append_printf(text, "%s%s", i > 0 ? " + " : "", label);
    }
    return g_string_free(text, false);
}

char *rl_fusion_describe(const RlFusion *fusion, uint32_t item)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, fusion->known);
    for (void *names, *number; g_hash_table_iter_next(&each, &names, &number);)
        if (GPOINTER_TO_UINT(number) == item)
            return join_labels(names);
    return NULL;
}
