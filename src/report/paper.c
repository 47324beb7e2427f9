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
    MOST_WITH_RATES = 2, /* sides */
    MOST_PROFILE_SIDES = 4,
};

/* A row on one side. A side is a group of columns: a device or, of several profiles, one of them on a device. */
typedef struct {
    double measured, predicted; /* seconds; here and below, 0 is unknown */
    double flops, floor;
    RlFit fit;
    bool is_present; /* one profile may lack another's kernel */
} Figures;

typedef struct {
    char *name;
    double intensities[RL_LEVEL_COUNT];
    Figures *sides;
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
    g_free(row->sides);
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

/* The RlResult of each side where a few profiles stand side by side; else NULL. */
static GPtrArray *profile_sides(const RlAnalysis *analysis)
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

bool rl_analysis_fits_paper(const RlAnalysis *analysis)
{
    const RlStudy *study = analysis->study;
    if (analysis->details || study->varied || study->workload_count == 0 || study->workload_count > MOST_WORKLOADS ||
        rl_study_has_unknown(study) || !analysis->results->steps)
        return false;
    if (study->workload_count == 1)
        return rl_study_is_of_kernels(study);
    g_autoptr(GPtrArray) sides = profile_sides(analysis);
    return sides || (!rl_study_is_ranks(study) && rl_count_llms(analysis->results, rl_study_count(study)) == 0);
}

static Row *add_row(GArray *rows, char *name, size_t sides)
{
    g_array_append_vals(rows, &(Row){name, .sides = g_new0(Figures, sides)}, 1);
    return &g_array_index(rows, Row, rows->len - 1);
}

/* A profile's prediction on its own device only repeats the measurement, and work that cannot run has none. */
static Figures figures_of(const RlResult *result, Figures figures, unsigned flags)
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

static Figures figures_of_step(const RlResult *result, size_t index)
{
    const RlStepPrediction *own = &result->steps[index];
    return figures_of(result,
                      (Figures){result->step_measured[index], own->busy, own->flops, .floor = floor_of(result, index)},
                      own->flags);
}

/* A sum with a part unknown is unknown. */
static void add_figures(Figures *sum, const Figures *part)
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
        Row *row = add_row(rows, g_strdup(results->subject->title), study->device_count);
        for (RlLevel level = 0; workload->step_count == 1 && level < RL_LEVEL_COUNT; level++)
            row->intensities[level] = rl_step_intensity(workload->steps, results->steps, level);
        for (size_t device = 0; device < study->device_count; device++) {
            const RlResult *result = &results[device];
            const RlPrediction *whole = &result->prediction;
            row->sides[device] = figures_of(
                result, (Figures){result->measured, whole->seconds, whole->flops, .floor = whole->floor}, whole->flags);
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
        Row *row = add_row(rows, workload->profiled_on ? rl_kernel_label(step->name) : g_strdup(step->name),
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
            Figures *sums = g_hash_table_lookup(by_label, label);
            if (!sums) {
                const Row *row = add_row(rows, g_steal_pointer(&label), sides->len);
                g_hash_table_insert(by_label, row->name, sums = row->sides);
            }
            const Figures part = figures_of_step(result, i);
            add_figures(&sums[side], &part);
            sums[side].flops += result->steps[i].flags & RL_FLAG_UNCOUNTED ? NAN : part.flops;
        }
    }
}

static double seconds_of(const Figures *figures)
{
    return figures->measured > 0 ? figures->measured : figures->predicted;
}

/* Its time on the first side that has it. */
static double weight_of(const Row *row)
{
    const Figures *figures = row->sides;
    while (!figures->is_present)
        figures++;
    return fmax(seconds_of(figures), 0);
}

static int longest_first(const void *left, const void *right)
{
    double a = weight_of(left), b = weight_of(right);
    return (a < b) - (a > b);
}

/* Appends the times of the rows from `first` on. */
static Row *add_sum(GArray *rows, char *name, guint first, size_t sides)
{
    Row *sum = add_row(rows, name, sides);
    for (const Row *row = &g_array_index(rows, Row, first); row < sum; row++)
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

/* All sides share the units, which suit the middle of the figures on a logarithmic scale. */
static Columns choose_columns(const GArray *rows, size_t sides)
{
    static const Unit times[] = {{"s", 1}, {"ms", 1e-3}, {"µs", 1e-6}};
    static const Unit rates[] = {{"TFLOP/s", 1e12}, {"GFLOP/s", 1e9}};
    double log_times = 0, timed = 0, log_rates = 0, rated = 0;
    for (guint i = 0; i < rows->len * sides; i++) {
        const Figures *figures = &g_array_index(rows, Row, i / sides).sides[i % sides];
        double seconds = seconds_of(figures);
        if (seconds > 0)
            log_times += log(seconds), timed++;
        if (seconds > 0 && figures->flops > 0)
            log_rates += log(figures->flops / seconds), rated++;
    }
    return (Columns){choose_unit(exp(log_times / timed), times, G_N_ELEMENTS(times)),
                     choose_unit(exp(log_rates / rated), rates, G_N_ELEMENTS(rates)),
                     .has_levels = sides == 1,
                     .has_rates = sides <= MOST_WITH_RATES,
                     .has_shares = sides == 1,
                     .has_ratio = sides == 2};
}

static void add_column(RlTable *table, const char *over, const char *heading, const char *unit)
{
    g_autofree char *text = unit ? g_strdup_printf("%s (%s)", heading, unit) : g_strdup(heading);
    rl_table_column(table, text);
    rl_table_full_text(table, over);
}

static void add_headings(RlTable *table, const GPtrArray *sides, Columns columns)
{
    rl_table_column(table, "Kernel");
    for (RlLevel level = 0; columns.has_levels && level < RL_LEVEL_COUNT; level++)
        add_column(table, "Intensity (FLOP/B)", rl_level_title(level), NULL);
    if (!columns.has_levels)
        rl_table_column(table, "Intensity (FLOP/B)");
    for (guint i = 0; i < sides->len; i++) {
        add_column(table, sides->pdata[i], "Measured", columns.time.name);
        add_column(table, sides->pdata[i], "Predicted", columns.time.name);
        if (columns.has_rates)
            add_column(table, sides->pdata[i], "Rate", columns.rate.name);
        if (columns.has_shares)
            add_column(table, sides->pdata[i], "Roof", "%");
    }
    if (columns.has_ratio)
        rl_table_column(table, "Time ratio");
}

/* Three digits, or two below 1, and never an exponent. Blank unless it is positive. */
static void add_marked_number(RlTable *table, const char *mark, double value)
{
    bool is_known = value > 0 && isfinite(value);
    int decimals = is_known ? (value < 1 ? 1 : 2) - (int)floor(log10(value)) : 0;
    rl_table_number(table, is_known ? value : NAN, RL_NUMBER, "%s%.*f", mark, MAX(decimals, 0), value);
}

static void add_number(RlTable *table, double value)
{
    add_marked_number(table, "", value);
}

static void add_prediction(RlTable *table, const Figures *figures, Unit time)
{
    if (figures->fit == RL_FIT_CANNOT_RUN && !(figures->measured > 0))
        rl_table_text(table, "does not fit");
    else
        add_marked_number(table, figures->fit == RL_FIT_SPILLS ? "does not fit: " : "",
                          figures->predicted / time.worth);
}

static void add_cells(RlTable *table, const Row *row, size_t sides, Columns columns)
{
    rl_table_text(table, "%s", row->name);
    rl_table_tone(table, row->is_total ? RL_TONE_STRONG : RL_TONE_PLAIN);
    for (RlLevel level = columns.has_levels ? 0 : RL_LEVEL_DRAM; level < RL_LEVEL_COUNT; level++)
        add_number(table, row->intensities[level]);
    for (const Figures *figures = row->sides; figures < row->sides + sides; figures++) {
        add_number(table, figures->measured / columns.time.worth);
        add_prediction(table, figures, columns.time);
        if (columns.has_rates)
            add_number(table, figures->flops / seconds_of(figures) / columns.rate.worth);
        double percent = 100 * figures->floor / seconds_of(figures);
        if (columns.has_shares && percent > 0 && percent < 1)
            rl_table_number(table, percent, RL_NUMBER, "<1");
        else if (columns.has_shares)
            rl_table_count(table, percent > 0 ? percent : NAN);
    }
    if (columns.has_ratio)
        add_number(table, seconds_of(&row->sides[0]) / seconds_of(&row->sides[1]));
}

static bool is_named_by_device(const RlCase *subject, const GPtrArray *profiles)
{
    guint sharing = 0;
    for (guint i = 0; i < profiles->len; i++) {
        const RlCase *other = ((const RlResult *)profiles->pdata[i])->subject;
        sharing += other->device == subject->device || other->workload == subject->workload;
    }
    return sharing == 1;
}

/* `profiles` are those of profile_sides(), or NULL. */
static GPtrArray *name_sides(const RlStudy *study, const GPtrArray *profiles)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; !profiles && i < study->device_count; i++)
        g_ptr_array_add(names, g_strdup(study->devices[i].device_name));
    for (guint i = 0; profiles && i < profiles->len; i++) {
        const RlCase *subject = ((const RlResult *)profiles->pdata[i])->subject;
        g_ptr_array_add(names, is_named_by_device(subject, profiles) ? g_strdup(subject->device_name)
                               : study->device_count == 1
                                   ? g_strdup(subject->title)
                                   : g_strdup_printf("%s on %s", subject->title, subject->device_name));
    }
    return names;
}

void rl_report_paper_table(RlReport *report, const void *subject)
{
    const RlAnalysis *analysis = subject;
    const RlStudy *study = analysis->study;
    g_autoptr(GPtrArray) profiles = profile_sides(analysis), sides = name_sides(study, profiles);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(rows, clear_row);
    if (profiles)
        match_kernels(profiles, rows);
    else
        (study->workload_count > 1 ? list_workloads : list_kernels)(analysis, rows);
    if (profiles || study->workload_count == 1)
        sum_up(rows, study->cases->workload->profiled_on, sides->len);
    rl_report_misfits(report, analysis->results, rl_study_count(study));
    if (profiles)
        rl_report_say(report, RL_TONE_WARNING,
                      "A time is that of all a kernel's calls: check that the runs did the same work.");
    const Columns columns = choose_columns(rows, sides->len);
    static const char *const titles[2][2] = {
        {"Intensity and time of each kernel.", "Intensity, time and rate of each kernel."},
        {"Time of each kernel.", "Time and rate of each kernel."}};
    RlTable *table = rl_report_table(report, titles[profiles != NULL][columns.has_rates]);
    add_headings(table, sides, columns);
    for (guint i = 0; i < rows->len; i++)
        add_cells(table, &g_array_index(rows, Row, i), sides->len, columns);
}
