#include "plots/charts/phases.h"
#include "plots/charts/names.h"
#include "workload/loop.h"
#include "workload/network.h"

#include <string.h>

typedef struct {
    const RlWorkload *workload;
    const RlStep *step; /* the first of its name */
    guint order;
    double share; /* of each case's time, summed */
    bool runs;    /* in some case: not all of its steps belong to plans that lost */
} PhaseTotal;

/* The largest first, and those that never run last. */
static int by_share(const void *a, const void *b)
{
    const PhaseTotal *first = a, *second = b;
    if (first->runs != second->runs)
        return second->runs - first->runs;
    return (first->share < second->share) - (first->share > second->share);
}

static int by_order(const void *a, const void *b)
{
    return (int)((const PhaseTotal *)a)->order - (int)((const PhaseTotal *)b)->order;
}

/* A GPU's profile has too many kernels to colour each, so they go by family. */
static bool goes_by_family(const RlStudy *study)
{
    const RlWorkload *workload = study->cases->workload;
    size_t kernels = 0;
    for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++)
        kernels += rl_step_is_kernel(step) && !rl_step_loop(step);
    return workload->profiled_on && kernels > 2 * (size_t)RL_MAX_PENS;
}

/* Finding a family from a name is slow, and names repeat. */
static const char *phase_name(const RlStep *step, GHashTable *families)
{
    if (!families || !rl_step_is_kernel(step))
        return rl_step_heading(step);
    if (step->family != RL_KERNEL_FAMILY_UNSTATED)
        return rl_family_names[step->family];
    if (!g_hash_table_contains(families, step->name))
        g_hash_table_insert(families, (char *)step->name, (char *)rl_family_names[rl_step_family(step)]);
    return g_hash_table_lookup(families, step->name);
}

void rl_phases_clear(RlPhases *phases)
{
    g_clear_pointer(&phases->families, g_hash_table_unref);
}

RlPhases rl_phases_of(RlChart *chart, const RlPlot *plot)
{
    GHashTable *families = goes_by_family(plot->study) ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(PhaseTotal));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (const RlResult *result = plot->results; result < plot->results + rl_study_count(plot->study); result++) {
        const RlWorkload *workload = result->subject->workload;
        for (size_t i = 0; i < workload->step_count; i++) {
            const char *name = phase_name(&workload->steps[i], families);
            if (!g_hash_table_contains(places, name)) {
                g_hash_table_insert(places, (char *)name, GUINT_TO_POINTER(totals->len));
                g_array_append_vals(totals, (&(PhaseTotal){workload, &workload->steps[i], totals->len, 0, false}), 1);
            }
            PhaseTotal *total = &g_array_index(totals, PhaseTotal, GPOINTER_TO_UINT(g_hash_table_lookup(places, name)));
            total->runs |= result->steps[i].runs > 0;
            if (result->prediction.seconds > 0)
                total->share += result->steps[i].seconds / result->prediction.seconds;
        }
    }
    g_array_sort(totals, by_share);
    while (totals->len > 0 && !g_array_index(totals, PhaseTotal, totals->len - 1).runs)
        g_array_set_size(totals, totals->len - 1);
    RlPhases phases = {
        .count = MIN(totals->len, RL_MAX_PENS), .has_rest = totals->len > RL_MAX_PENS, .families = families};
    g_array_set_size(totals, phases.count - phases.has_rest);
    g_array_sort(totals, by_order);
    for (guint i = 0; i < phases.count; i++) {
        const PhaseTotal *total = i < totals->len ? &g_array_index(totals, PhaseTotal, i) : NULL;
        phases.names[i] = total ? phase_name(total->step, families) : "";
        phases.titles[i] = !total     ? "other steps"
                           : families ? rl_chart_text(chart, "%s", phases.names[i])
                                      : rl_plot_step_name(chart, total->workload, total->step);
    }
    return phases;
}

size_t rl_phases_find(const RlPhases *phases, const RlStep *step)
{
    const char *name = phase_name(step, phases->families);
    size_t phase = 0;
    while (phase + 1 < phases->count && strcmp(phases->names[phase], name) != 0)
        phase++;
    return phase;
}
