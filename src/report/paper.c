#include "report/paper.h"

#include "core/symbol.h"
#include "models/explain/fit.h"
#include "models/explain/intensity.h"
#include "models/explain/loops.h"
#include "models/explain/outliers.h"
#include "report/fit.h"
#include "report/llm.h"
#include "report/network.h"
#include "workload/loop.h"

#include <math.h>

enum {
    MOST_KERNELS = 20, /* the shorter ones share a row */
    MOST_WORKLOADS = 40,
    MOST_WITH_RATES = 2, /* devices */
};

/* A row on one device. 0 is unknown. */
typedef struct {
    double measured, predicted; /* seconds */
    double flops, floor;
} Figures;

typedef struct {
    char *name;
    double intensities[RL_LEVEL_COUNT];
    Figures *devices;
    bool is_total;
} Row;

typedef struct {
    const char *name;
    double worth;
} Unit;

static void clear_row(void *data)
{
    Row *row = data;
    g_free(row->name);
    g_free(row->devices);
}

bool rl_study_is_of_kernels(const RlStudy *study)
{
    size_t kernels = 0, others = 0;
    for (size_t i = 0; i < study->workload_count; i++) {
        const RlWorkload *workload = study->cases[rl_study_index(study, i, 0, 0)].workload;
        if (workload->profiled_on)
            return true;
        for (const RlStep *step = workload->steps; step < workload->steps + workload->step_count; step++)
            *(g_str_equal(step->kind->name, "kernel") ? &kernels : &others) += rl_step_is_kernel(step);
    }
    return kernels > 1 && others == 0;
}

bool rl_analysis_fits_paper(const RlAnalysis *analysis)
{
    const RlStudy *study = analysis->study;
    if (analysis->details || study->varied || study->workload_count == 0 || study->workload_count > MOST_WORKLOADS ||
        rl_study_is_ranks(study) || rl_study_has_unknown(study) || !analysis->results->steps)
        return false;
    return study->workload_count > 1 ? rl_count_llms(analysis->results, rl_study_count(study)) == 0
                                     : rl_study_is_of_kernels(study);
}

static Row *add_row(GArray *rows, char *name, size_t devices)
{
    g_array_append_vals(rows, &(Row){name, .devices = g_new0(Figures, devices)}, 1);
    return &g_array_index(rows, Row, rows->len - 1);
}

/* A profile's prediction on its own device only repeats the measurement, and work that cannot run has none. */
static Figures figures_of(const RlResult *result, Figures figures, unsigned flags)
{
    bool is_measured_profile = result->subject->workload->profiled_on && figures.measured > 0;
    if (is_measured_profile || rl_result_fit(result) == RL_FIT_CANNOT_RUN)
        figures.predicted = 0;
    if (flags & RL_FLAG_UNCOUNTED)
        figures.flops = figures.floor = 0;
    return figures;
}

static void list_workloads(const RlAnalysis *analysis, GArray *rows)
{
    const RlStudy *study = analysis->study;
    for (size_t i = 0; i < study->workload_count; i++) {
        const RlResult *results = &analysis->results[rl_study_index(study, i, 0, 0)];
        const RlWorkload *workload = results->subject->workload;
        Row *row = add_row(rows, g_strdup(results->subject->title), study->device_count);
        for (RlLevel level = 0; workload->step_count == 1 && level < RL_LEVEL_COUNT; level++)
            row->intensities[level] = rl_step_intensity(workload->steps, results->steps, level);
        for (size_t device = 0; device < study->device_count; device++) {
            const RlResult *result = &results[device];
            const RlPrediction *whole = &result->prediction;
            row->devices[device] = figures_of(
                result, (Figures){result->measured, whole->seconds, whole->flops, whole->floor}, whole->flags);
        }
    }
}

/* A CPU program's function has a share of the roof only where its report states one. */
static double floor_of(const RlResult *result, size_t step)
{
    if (!rl_result_has_loops(result))
        return result->steps[step].floor;
    const RlLoopJudgement loop = rl_loop_judge(result, step);
    return rl_loop_share_of_roof(&loop) > 0 && !loop.lacks_traffic ? result->steps[step].floor : 0;
}

static void list_kernels(const RlAnalysis *analysis, GArray *rows)
{
    const RlWorkload *workload = analysis->results->subject->workload;
    for (size_t i = 0; i < workload->step_count; i++) {
        const RlStep *step = &workload->steps[i];
        if (!rl_step_is_kernel(step) || step->count == 0 || (workload->profiled_on && rl_step_is_untimed_loop(step)))
            continue;
        Row *row = add_row(rows, workload->profiled_on ? rl_kernel_label(step->name) : g_strdup(step->name),
                           analysis->study->device_count);
        for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
            row->intensities[level] = rl_step_intensity(step, &analysis->results->steps[i], level);
        for (size_t device = 0; device < analysis->study->device_count; device++) {
            const RlResult *result = &analysis->results[device];
            const RlStepPrediction *own = &result->steps[i];
            row->devices[device] = figures_of(
                result, (Figures){result->step_measured[i], own->busy, own->flops, floor_of(result, i)}, own->flags);
        }
    }
}

static double seconds_of(const Figures *figures)
{
    return figures->measured > 0 ? figures->measured : figures->predicted;
}

static int longest_first(const void *left, const void *right)
{
    double a = seconds_of(((const Row *)left)->devices), b = seconds_of(((const Row *)right)->devices);
    return (a < b) - (a > b);
}

/* Appends the times of the rows from `first` on. A sum with a part missing is NAN. */
static Row *add_sum(GArray *rows, char *name, guint first, size_t devices)
{
    Row *sum = add_row(rows, name, devices);
    for (const Row *row = &g_array_index(rows, Row, first); row < sum; row++) {
        for (size_t i = 0; i < devices; i++) {
            sum->devices[i].measured += row->devices[i].measured > 0 ? row->devices[i].measured : NAN;
            sum->devices[i].predicted += row->devices[i].predicted > 0 ? row->devices[i].predicted : NAN;
        }
    }
    return sum;
}

static void sum_up(GArray *rows, bool is_profile, size_t devices)
{
    guint count = rows->len;
    if (is_profile || count > MOST_KERNELS + 1)
        g_array_sort(rows, longest_first);
    if (count > MOST_KERNELS + 1) {
        add_sum(rows, g_strdup_printf("%u others", count - MOST_KERNELS), MOST_KERNELS, devices);
        g_array_remove_range(rows, MOST_KERNELS, count - MOST_KERNELS);
    }
    if (count > 1)
        add_sum(rows, g_strdup("Total"), 0, devices)->is_total = true;
}

/* The first of `units`, which fall, that the value reaches; else the last. */
static Unit choose_unit(double value, const Unit *units, size_t count)
{
    while (--count > 0 && value < units->worth)
        units++;
    return *units;
}

typedef struct {
    Unit time, rate;
    bool has_levels, has_rates, has_shares, has_ratio;
} Columns;

/* All devices share the units, which suit the middle of the figures on a logarithmic scale. */
static Columns choose_columns(const GArray *rows, size_t devices)
{
    static const Unit times[] = {{"s", 1}, {"ms", 1e-3}, {"µs", 1e-6}};
    static const Unit rates[] = {{"TFLOP/s", 1e12}, {"GFLOP/s", 1e9}};
    double log_times = 0, timed = 0, log_rates = 0, rated = 0;
    for (guint i = 0; i < rows->len * devices; i++) {
        const Figures *figures = &g_array_index(rows, Row, i / devices).devices[i % devices];
        double seconds = seconds_of(figures);
        if (seconds > 0)
            log_times += log(seconds), timed++;
        if (seconds > 0 && figures->flops > 0)
            log_rates += log(figures->flops / seconds), rated++;
    }
    return (Columns){choose_unit(exp(log_times / timed), times, G_N_ELEMENTS(times)),
                     choose_unit(exp(log_rates / rated), rates, G_N_ELEMENTS(rates)),
                     .has_levels = devices == 1,
                     .has_rates = devices <= MOST_WITH_RATES,
                     .has_shares = devices == 1,
                     .has_ratio = devices == 2};
}

static void add_column(RlTable *table, const char *over, const char *heading, const char *unit)
{
    g_autofree char *text = unit ? g_strdup_printf("%s (%s)", heading, unit) : g_strdup(heading);
    rl_table_column(table, text);
    rl_table_full_text(table, over);
}

static void add_headings(RlTable *table, const RlStudy *study, Columns columns)
{
    rl_table_column(table, "Kernel");
    for (RlLevel level = 0; columns.has_levels && level < RL_LEVEL_COUNT; level++)
        add_column(table, "Intensity (FLOP/B)", rl_level_title(level), NULL);
    if (!columns.has_levels)
        rl_table_column(table, "Intensity (FLOP/B)");
    for (size_t i = 0; i < study->device_count; i++) {
        const char *device = study->devices[i].device_name;
        add_column(table, device, "Measured", columns.time.name);
        add_column(table, device, "Predicted", columns.time.name);
        if (columns.has_rates)
            add_column(table, device, "Rate", columns.rate.name);
        if (columns.has_shares)
            add_column(table, device, "Roof", "%");
    }
    if (columns.has_ratio)
        rl_table_column(table, "Time ratio");
}

/* Three digits, or two below 1, and never an exponent. Blank unless it is positive. */
static void add_number(RlTable *table, double value)
{
    bool is_known = value > 0 && isfinite(value);
    int decimals = is_known ? (value < 1 ? 1 : 2) - (int)floor(log10(value)) : 0;
    rl_table_number(table, is_known ? value : NAN, RL_NUMBER, "%.*f", MAX(decimals, 0), value);
}

static void add_cells(RlTable *table, const Row *row, size_t devices, Columns columns)
{
    rl_table_text(table, "%s", row->name);
    rl_table_tone(table, row->is_total ? RL_TONE_STRONG : RL_TONE_PLAIN);
    for (RlLevel level = columns.has_levels ? 0 : RL_LEVEL_DRAM; level < RL_LEVEL_COUNT; level++)
        add_number(table, row->intensities[level]);
    for (const Figures *figures = row->devices; figures < row->devices + devices; figures++) {
        add_number(table, figures->measured / columns.time.worth);
        add_number(table, figures->predicted / columns.time.worth);
        if (columns.has_rates)
            add_number(table, figures->flops / seconds_of(figures) / columns.rate.worth);
        if (columns.has_shares)
            rl_table_count(table, figures->floor > 0 ? 100 * figures->floor / seconds_of(figures) : NAN);
    }
    if (columns.has_ratio)
        add_number(table, seconds_of(&row->devices[0]) / seconds_of(&row->devices[1]));
}

void rl_report_paper_table(RlReport *report, const void *subject)
{
    const RlAnalysis *analysis = subject;
    const RlStudy *study = analysis->study;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(rows, clear_row);
    (study->workload_count > 1 ? list_workloads : list_kernels)(analysis, rows);
    if (study->workload_count == 1)
        sum_up(rows, study->cases->workload->profiled_on, study->device_count);
    rl_report_misfits(report, analysis->results, rl_study_count(study));
    const Columns columns = choose_columns(rows, study->device_count);
    RlTable *table = rl_report_table(report, columns.has_rates ? "Intensity, time and rate of each kernel."
                                                               : "Intensity and time of each kernel.");
    add_headings(table, study, columns);
    for (guint i = 0; i < rows->len; i++)
        add_cells(table, &g_array_index(rows, Row, i), study->device_count, columns);
}
