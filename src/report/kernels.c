#include "report/kernels.h"

#include "report/breakdown.h"
#include "report/loops.h"

#include <math.h>
#include <string.h>

enum {
    MOST_KERNELS = 15,
};

/* The launches of one kernel that did the same work, in whichever ranges. */
typedef struct {
    GPtrArray *members; /* RlProfiledStep; the first stands for all */
    double calls, seconds, floor, profiled;
    double flops, bytes;
} Row;

/* Of the kernels' time. */
typedef struct {
    double all, saving;
    double estimated, replayed, uncounted, sampled;
    double launches;
} KernelTotals;

static RlKernel totals_of(const RlStep *step)
{
    return rl_step_totals(step) ? step->kernel : (RlKernel){0};
}

static const RlProfiledStep *first_of(const Row *row)
{
    return row->members->pdata[0];
}

/* The rate of its flops if they bound it, else of its DRAM bytes, and that rate's uncertainty. */
static void add_rate(RlTable *table, const Row *row, const RlKernel *kernel, bool is_compute)
{
    const double rate = row->seconds > 0 ? (is_compute ? row->flops : row->bytes) / row->seconds : 0;
    const double error = is_compute ? kernel->flops_error : kernel->bytes_error;
    const RlDimension dimension = is_compute ? RL_FLOP_RATE : RL_BYTE_RATE;
    rl_table_number(table, rate > 0 ? rate : NAN, dimension, "%s%s", is_compute && kernel->sampled ? "~" : "",
                    rl_format(rate, dimension).text);
    rl_table_number(table, rate > 0 && error > 0 ? error : NAN, RL_NUMBER, "%.0f%%", ceil(100 * error));
}

static void add_kernel_row(RlTable *table, const Row *row, double all, bool is_projected, bool with_family)
{
    const RlProfiledStep *first = first_of(row);
    const RlStepPrediction *predicted = first->predicted;
    const RlKernel kernel = totals_of(first->step);
    const bool is_compute = predicted->bound == RL_BOUND_COMPUTE, is_placed = row->floor > 0;
    rl_table_text(table, "%s%s%s%s", first->label, kernel.estimated ? " ~" : "", kernel.replayed ? " *" : "",
                  kernel.uncounted ? " ?" : "");
    rl_table_full_text(table, first->step->name);
    for (guint i = 0; i < row->members->len; i++)
        rl_table_link(table, ((const RlProfiledStep *)row->members->pdata[i])->step);
    rl_table_text(table, "%s", with_family ? rl_family_names[first->family] : "");
    rl_table_count(table, row->calls);
    rl_table_quantity(table, row->seconds, RL_SECONDS);
    rl_table_percent(table, row->seconds / all);
    rl_table_known(table, is_projected ? row->profiled : 0, RL_SECONDS);
    add_rate(table, row, &kernel, is_compute);
    if (is_placed)
        rl_table_text(table, "%s", is_compute ? rl_pipe_names[predicted->pipe] : rl_bound_names[predicted->bound]);
    else
        rl_table_blank(table);
    rl_table_of_roof(table, is_placed ? row->floor / row->seconds : NAN, first->is_floor_estimated);
    rl_table_quantity(table, is_placed ? fdim(row->seconds, row->floor) : NAN, RL_SECONDS);
    rl_table_percent(table, kernel.block > 0 && predicted->occupancy > 0 ? predicted->occupancy : NAN);
}

static void free_row(void *data)
{
    g_ptr_array_unref(((Row *)data)->members);
    g_free(data);
}

static guint hash_launch(const void *data)
{
    const RlProfiledStep *part = data;
    const RlKernel kernel = totals_of(part->step);
    return g_direct_hash(part->label) ^ g_double_hash(&kernel.threads) ^ g_double_hash(&kernel.read);
}

/* Steps that only their ranges keep apart. Without counts, equal work shows in nearly equal durations. */
static gboolean same_launch(const void *left, const void *right)
{
    const double most_ratio = 1.3;
    const RlProfiledStep *a = left, *b = right;
    const RlKernel first = totals_of(a->step), second = totals_of(b->step);
    const double each_a = a->seconds / a->calls, each_b = b->seconds / b->calls;
    return g_strcmp0(a->step->range, b->step->range) != 0 && strcmp(a->step->name, b->step->name) == 0 &&
           first.threads == second.threads && first.block == second.block && first.flops == second.flops &&
           first.read == second.read && first.written == second.written && first.estimated == second.estimated &&
           fmax(each_a, each_b) <= most_ratio * fmin(each_a, each_b);
}

static void add_to_row(Row *row, RlProfiledStep *part, double repeat)
{
    g_ptr_array_add(row->members, part);
    row->calls += part->calls;
    row->seconds += part->seconds;
    row->floor += part->floor;
    row->profiled += part->step->profiled;
    row->flops += part->predicted->flops / repeat;
    row->bytes += part->predicted->bytes / repeat;
}

static int by_time(const void *left, const void *right)
{
    const Row *a = *(const Row *const *)left, *b = *(const Row *const *)right;
    return (b->seconds > a->seconds) - (b->seconds < a->seconds);
}

static GPtrArray *rank_kernels(const RlBreakdown *breakdown)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
    g_autoptr(GHashTable) by_launch = g_hash_table_new(hash_launch, same_launch);
    for (guint i = 0; i < breakdown->steps->len; i++) {
        RlProfiledStep *part = &g_array_index(breakdown->steps, RlProfiledStep, i);
        if (!rl_step_is_kernel(part->step))
            continue;
        Row *row = g_hash_table_lookup(by_launch, part);
        if (!row) {
            g_ptr_array_add(rows, row = g_new(Row, 1));
            *row = (Row){.members = g_ptr_array_new()};
            g_hash_table_insert(by_launch, part, row);
        }
        add_to_row(row, part, breakdown->result->subject->workload->repeat);
    }
    g_ptr_array_sort(rows, by_time);
    return rows;
}

static KernelTotals sum_rows(const GPtrArray *rows)
{
    KernelTotals totals = {0};
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        const RlKernel kernel = totals_of(first_of(row)->step);
        totals.all += row->seconds;
        totals.launches += row->calls;
        totals.saving += row->floor > 0 ? fdim(row->seconds, row->floor) : 0;
        totals.estimated += kernel.estimated ? row->seconds : 0;
        totals.replayed += kernel.replayed ? row->seconds : 0;
        totals.uncounted += kernel.uncounted ? row->seconds : 0;
        totals.sampled += kernel.sampled ? row->seconds : 0;
    }
    return totals;
}

static void explain_marks(RlReport *report, KernelTotals totals, bool projected)
{
    const struct {
        double seconds;
        const char *meaning;
    } marks[] = {
        {totals.sampled, "Counts are sampled: +/- is a rate's likely error, and a ~ before a figure marks an estimate"},
        {totals.estimated, "~ Flops and bytes are estimates, not full counts of these launches"},
        {totals.replayed, "* The time comes from a replay under the counters"},
        {totals.uncounted, projected ? "? Counters are missing, so the projection is a guess"
                                     : "? Counters are missing, so flops or bytes are unknown"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (marks[i].seconds > 0)
            rl_report_item(report, "%s (%s of the time).", marks[i].meaning,
                           rl_format_percent(marks[i].seconds / totals.all).text);
}

static void report_ranking(RlReport *report, const RlBreakdown *breakdown, bool in_full)
{
    g_autoptr(GPtrArray) rows = rank_kernels(breakdown);
    const KernelTotals totals = sum_rows(rows);
    if (totals.all <= 0)
        return;
    const bool is_projected = !rl_result_is_recorded(breakdown->result), shows_all = rl_report_shows_all(report);
    const guint shown = MIN(rows->len, in_full ? G_MAXUINT : shows_all ? RL_MOST_IN_BROWSER : MOST_KERNELS);
    g_autofree char *title = shown < rows->len
                                 ? g_strdup_printf("The %u longest of %u distinct launches", shown, rows->len)
                                 : g_strdup("Kernels by time");
    RlTable *table = rl_report_table(report, title);
    rl_table_columns(table, "kernel", "family", "calls", "time", "share", "profiled", "rate", "+/-", "bound", "of roof",
                     "to save", "occup.", NULL);
    for (guint row = 0; row < shown; row++)
        add_kernel_row(table, rows->pdata[row], totals.all, is_projected, in_full || shows_all);
    g_autofree char *saving =
        g_strdup_printf("; if %s they would take %s less",
                        totals.uncounted > 0 ? "those without a ? reached their roofs" : "each reached its roof",
                        rl_format(totals.saving, RL_SECONDS).text);
    rl_report_say(report, RL_TONE_PLAIN, "The kernels take %s in %.0f launch%s%s.",
                  rl_format(totals.all, RL_SECONDS).text, totals.launches, totals.launches == 1 ? "" : "es",
                  totals.saving > 0 ? saving : "");
    const double rounding = 1.02;
    if (breakdown->has_timeline && totals.all > rounding * breakdown->run.kernels)
        rl_report_item(
            report,
            "That is more than their %s of the run, which counts overlaps once and leaves out replayed launches.",
            rl_format(breakdown->run.kernels, RL_SECONDS).text);
    explain_marks(report, totals, is_projected);
}

typedef struct {
    const RlStep *first;
    double count, bytes, seconds;
} CopyTotal;

static CopyTotal *total_for(GArray *totals, const RlStep *step)
{
    for (guint i = 0; i < totals->len; i++) {
        CopyTotal *total = &g_array_index(totals, CopyTotal, i);
        if (total->first->kind == step->kind && total->first->transfer.host == step->transfer.host &&
            (strcmp(total->first->name, step->name) == 0 || totals->len > MOST_KERNELS))
            return total;
    }
    g_array_append_val(totals, ((CopyTotal){.first = step}));
    return &g_array_index(totals, CopyTotal, totals->len - 1);
}

static void report_copies(RlReport *report, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    g_autoptr(GArray) totals = g_array_new(false, false, sizeof(CopyTotal));
    for (size_t i = 0; i < workload->step_count; i++) {
        const RlStep *step = &workload->steps[i];
        if (rl_step_is_kernel(step) || result->steps[i].runs == 0)
            continue;
        CopyTotal *total = total_for(totals, step);
        total->count += step->count * step->rounds;
        total->bytes += step->count * step->rounds * step->transfer.bytes;
        total->seconds += rl_step_is_allocation(step) ? step->profiled : result->steps[i].busy;
    }
    RlTable *table = rl_report_table(report, "Copies, and the host's time in allocations");
    rl_table_columns(table, "", "calls", "bytes", "time", "rate", NULL);
    for (guint i = 0; i < totals->len; i++) {
        const CopyTotal *total = &g_array_index(totals, CopyTotal, i);
        const RlStep *step = total->first;
        const bool is_copy = rl_step_is_transfer(step), is_named = strcmp(step->name, step->kind->name) != 0;
        rl_table_text(table, "%s%s", step->name,
                      is_named                                 ? ""
                      : step->transfer.host == RL_HOST_PINNED  ? ", pinned"
                      : step->transfer.host == RL_HOST_MANAGED ? ", managed"
                      : is_copy                                ? ", pageable"
                                                               : "");
        rl_table_count(table, total->count);
        rl_table_quantity(table, total->bytes, RL_BYTES);
        rl_table_known(table, total->seconds, RL_SECONDS);
        rl_table_known(table, is_copy && total->seconds > 0 ? total->bytes / total->seconds : 0, RL_BYTE_RATE);
    }
}

static void report_gaps(RlReport *report, const RlBreakdown *breakdown)
{
    const RlRecording *recording = &breakdown->result->subject->workload->recording;
    if (!breakdown->has_timeline)
        return;
    rl_report_say(report, RL_TONE_PLAIN,
                  "%s %s was idle for %s. Gaps of 10 us or more: %.0f; the longest: %s. Host synchronisations: %.0f, "
                  "taking %s.",
                  rl_result_is_recorded(breakdown->result) ? "The" : "In the profiled run the",
                  rl_device_word(breakdown), rl_format(recording->idle, RL_SECONDS).text, recording->gaps,
                  rl_format(recording->longest_gap, RL_SECONDS).text, recording->waits,
                  rl_format(recording->waited, RL_SECONDS).text);
}

void rl_report_kernels(RlReport *report, const RlResult *result, bool in_full)
{
    if (rl_result_has_loops(result)) {
        rl_report_loops(report, result, in_full);
        return;
    }
    g_auto(RlBreakdown) breakdown = rl_breakdown_new(result);
    rl_report_breakdown(report, &breakdown, in_full);
    report_ranking(report, &breakdown, in_full);
    report_copies(report, result);
    report_gaps(report, &breakdown);
}
