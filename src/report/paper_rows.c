#include "report/paper_rows.h"

#include "core/symbol.h"
#include "models/explain/intensity.h"
#include "models/explain/loops.h"
#include "workload/loop.h"

#include <math.h>

enum {
    MOST_KERNELS = 20, /* the shorter ones share a row */
    MOST_PROFILE_SIDES = 4,
};

static bool is_measured(const RlResult *result)
{
    for (size_t i = 0; i < result->subject->workload->step_count; i++)
        if (result->step_measured[i] > 0)
            return true;
    return false;
}

static bool is_measured_anywhere(const RlResult *row, size_t devices)
{
    for (size_t i = 0; i < devices; i++)
        if (is_measured(&row[i]))
            return true;
    return false;
}

/* A projection gives way to another profile that was measured on its device, if its own profile is shown anyway. */
static bool is_superseded(const RlAnalysis *analysis, size_t workload, size_t device)
{
    const RlStudy *study = analysis->study;
    const RlResult *row = &analysis->results[rl_study_index(study, workload, 0, 0)];
    if (is_measured(&row[device]) || !is_measured_anywhere(row, study->device_count))
        return false;
    for (size_t other = 0; other < study->workload_count; other++)
        if (is_measured(&analysis->results[rl_study_index(study, other, 0, device)]))
            return true;
    return false;
}

GPtrArray *rl_paper_profile_sides(const RlAnalysis *analysis)
{
    const RlStudy *study = analysis->study;
    g_autoptr(GPtrArray) sides = g_ptr_array_new();
    for (size_t i = 0; i < rl_study_count(study); i++) {
        if (study->workload_count == 1 || !study->cases[i].workload->profiled_on || sides->len > MOST_PROFILE_SIDES)
            return NULL;
        if (!is_superseded(analysis, i / study->device_count, i % study->device_count))
            g_ptr_array_add(sides, (RlResult *)&analysis->results[i]);
    }
    return sides->len <= MOST_PROFILE_SIDES ? g_steal_pointer(&sides) : NULL;
}

static void clear_row(void *data)
{
    RlPaperRow *row = data;
    g_free(row->name);
    g_free(row->sides);
}

static RlPaperRow *add_row(GArray *rows, char *name, size_t sides)
{
    g_array_append_vals(rows, &(RlPaperRow){name, .sides = g_new0(RlPaperFigures, sides)}, 1);
    return &g_array_index(rows, RlPaperRow, rows->len - 1);
}

/* A profile's prediction on its own device only repeats the measurement, and work that cannot run has none. */
static RlPaperFigures figures_of(const RlResult *result, RlPaperFigures figures, unsigned flags)
{
    bool is_measured_profile = result->subject->workload->profiled_on && figures.measured > 0;
    figures.fit = rl_result_fit(result);
    figures.is_present = true;
    if (is_measured_profile || figures.fit == RL_FIT_CANNOT_RUN)
        figures.predicted = 0;
    if (flags & RL_FLAG_UNCOUNTED)
        figures.flops = figures.floor = 0;
    return figures;
}

/* A CPU program's function has a share of the roof only where its report states one. */
static double floor_of(const RlResult *result, size_t step)
{
    if (!rl_result_has_loops(result))
        return result->steps[step].floor;
    const RlLoopJudgement loop = rl_loop_judge(result, step);
    return rl_loop_share_of_roof(&loop) > 0 && !loop.lacks_traffic ? result->steps[step].floor : 0;
}

static RlPaperFigures figures_of_step(const RlResult *result, size_t index)
{
    const RlStepPrediction *own = &result->steps[index];
    return figures_of(
        result, (RlPaperFigures){result->step_measured[index], own->busy, own->flops, .floor = floor_of(result, index)},
        own->flags);
}

/* A sum with a part unknown is unknown. */
static void add_figures(RlPaperFigures *sum, const RlPaperFigures *part)
{
    if (!part->is_present)
        return;
    sum->measured += part->measured > 0 ? part->measured : NAN;
    sum->predicted += part->predicted > 0 ? part->predicted : NAN;
    sum->fit = MAX(sum->fit, part->fit);
    sum->is_present = true;
}

static void list_workloads(const RlAnalysis *analysis, GArray *rows)
{
    const RlStudy *study = analysis->study;
    for (size_t i = 0; i < study->workload_count; i++) {
        const RlResult *results = &analysis->results[rl_study_index(study, i, 0, 0)];
        const RlWorkload *workload = results->subject->workload;
        RlPaperRow *row = add_row(rows, g_strdup(results->subject->title), study->device_count);
        for (RlLevel level = 0; workload->step_count == 1 && level < RL_LEVEL_COUNT; level++)
            row->intensities[level] = rl_step_intensity(workload->steps, results->steps, level);
        for (size_t device = 0; device < study->device_count; device++) {
            const RlResult *result = &results[device];
            const RlPrediction *whole = &result->prediction;
            row->sides[device] = figures_of(
                result, (RlPaperFigures){result->measured, whole->seconds, whole->flops, .floor = whole->floor},
                whole->flags);
        }
    }
}

static bool has_row(const RlWorkload *workload, const RlStep *step)
{
    return rl_step_is_kernel(step) && step->count != 0 && !(workload->profiled_on && rl_step_is_untimed_loop(step));
}

static void list_kernels(const RlAnalysis *analysis, GArray *rows)
{
    const RlWorkload *workload = analysis->results->subject->workload;
    for (size_t i = 0; i < workload->step_count; i++) {
        const RlStep *step = &workload->steps[i];
        if (!has_row(workload, step))
            continue;
        RlPaperRow *row = add_row(rows, workload->profiled_on ? rl_kernel_label(step->name) : g_strdup(step->name),
                                  analysis->study->device_count);
        for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
            row->intensities[level] = rl_step_intensity(step, &analysis->results->steps[i], level);
        for (size_t device = 0; device < analysis->study->device_count; device++)
            row->sides[device] = figures_of_step(&analysis->results[device], i);
    }
}

/* Two runs seldom launch alike, so a row holds all the kernels of one short name. */
static void match_kernels(const GPtrArray *sides, GArray *rows)
{
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint side = 0; side < sides->len; side++) {
        const RlResult *result = sides->pdata[side];
        const RlWorkload *workload = result->subject->workload;
        for (size_t i = 0; i < workload->step_count; i++) {
            if (!has_row(workload, &workload->steps[i]))
                continue;
            g_autofree char *label = rl_kernel_label(workload->steps[i].name);
            RlPaperFigures *sums = g_hash_table_lookup(by_label, label);
            if (!sums) {
                const RlPaperRow *row = add_row(rows, g_steal_pointer(&label), sides->len);
                g_hash_table_insert(by_label, row->name, sums = row->sides);
            }
            const RlPaperFigures part = figures_of_step(result, i);
            add_figures(&sums[side], &part);
            sums[side].flops += result->steps[i].flags & RL_FLAG_UNCOUNTED ? NAN : part.flops;
        }
    }
}

/* Its time on the first side that has it. */
static double weight_of(const RlPaperRow *row)
{
    const RlPaperFigures *figures = row->sides;
    while (!figures->is_present)
        figures++;
    return fmax(rl_paper_seconds(figures), 0);
}

static int longest_first(const void *left, const void *right)
{
    double a = weight_of(left), b = weight_of(right);
    return (a < b) - (a > b);
}

/* Appends the times of the rows from `first` on. */
static RlPaperRow *add_sum(GArray *rows, char *name, guint first, size_t sides)
{
    RlPaperRow *sum = add_row(rows, name, sides);
    for (const RlPaperRow *row = &g_array_index(rows, RlPaperRow, first); row < sum; row++)
        for (size_t i = 0; i < sides; i++)
            add_figures(&sum->sides[i], &row->sides[i]);
    return sum;
}

static void sum_up(GArray *rows, bool is_profile, size_t sides)
{
    guint count = rows->len;
    if (is_profile || count > MOST_KERNELS + 1)
        g_array_sort(rows, longest_first);
    if (count > MOST_KERNELS + 1) {
        add_sum(rows, g_strdup_printf("%u others", count - MOST_KERNELS), MOST_KERNELS, sides);
        g_array_remove_range(rows, MOST_KERNELS, count - MOST_KERNELS);
    }
    if (count > 1)
        add_sum(rows, g_strdup("Total"), 0, sides)->is_total = true;
}

GArray *rl_paper_rows(const RlAnalysis *analysis, const GPtrArray *profiles)
{
    const RlStudy *study = analysis->study;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(RlPaperRow));
    g_array_set_clear_func(rows, clear_row);
    if (profiles)
        match_kernels(profiles, rows);
    else
        (study->workload_count > 1 ? list_workloads : list_kernels)(analysis, rows);
    if (profiles || study->workload_count == 1)
        sum_up(rows, study->cases->workload->profiled_on, profiles ? profiles->len : study->device_count);
    return rows;
}
