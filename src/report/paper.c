#include "report/paper.h"

#include "models/explain/intensity.h"
#include "models/explain/outliers.h"
#include "report/fit.h"
#include "report/llm.h"
#include "report/network.h"
#include "report/paper_rows.h"

#include <math.h>

enum {
    MOST_WORKLOADS = 40,
    MOST_WITH_RATES = 2, /* sides */
};

typedef struct {
    const char *name;
    double worth;
} Unit;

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
        rl_study_has_unknown(study) || !analysis->results->steps)
        return false;
    if (study->workload_count == 1)
        return rl_study_is_of_kernels(study);
    g_autoptr(GPtrArray) sides = rl_paper_profile_sides(analysis);
    return sides || (!rl_study_is_ranks(study) && rl_count_llms(analysis->results, rl_study_count(study)) == 0);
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
        const RlPaperFigures *figures = &g_array_index(rows, RlPaperRow, i / sides).sides[i % sides];
        double seconds = rl_paper_seconds(figures);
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

static void add_prediction(RlTable *table, const RlPaperFigures *figures, Unit time)
{
    if (figures->fit == RL_FIT_CANNOT_RUN && !(figures->measured > 0))
        rl_table_text(table, "does not fit");
    else
        add_marked_number(table, figures->fit == RL_FIT_SPILLS ? "does not fit: " : "",
                          figures->predicted / time.worth);
}

static void add_cells(RlTable *table, const RlPaperRow *row, size_t sides, Columns columns)
{
    rl_table_text(table, "%s", row->name);
    rl_table_tone(table, row->is_total ? RL_TONE_STRONG : RL_TONE_PLAIN);
    for (RlLevel level = columns.has_levels ? 0 : RL_LEVEL_DRAM; level < RL_LEVEL_COUNT; level++)
        add_number(table, row->intensities[level]);
    for (const RlPaperFigures *figures = row->sides; figures < row->sides + sides; figures++) {
        add_number(table, figures->measured / columns.time.worth);
        add_prediction(table, figures, columns.time);
        if (columns.has_rates)
            add_number(table, figures->flops / rl_paper_seconds(figures) / columns.rate.worth);
        double percent = 100 * figures->floor / rl_paper_seconds(figures);
        if (columns.has_shares && percent > 0 && percent < 1)
            rl_table_number(table, percent, RL_NUMBER, "<1");
        else if (columns.has_shares)
            rl_table_count(table, percent > 0 ? percent : NAN);
    }
    if (columns.has_ratio)
        add_number(table, rl_paper_seconds(&row->sides[0]) / rl_paper_seconds(&row->sides[1]));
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

/* `profiles` are those of rl_paper_profile_sides(), or NULL. */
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
    g_autoptr(GPtrArray) profiles = rl_paper_profile_sides(analysis), sides = name_sides(study, profiles);
    g_autoptr(GArray) rows = rl_paper_rows(analysis, profiles);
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
        add_cells(table, &g_array_index(rows, RlPaperRow, i), sides->len, columns);
}
