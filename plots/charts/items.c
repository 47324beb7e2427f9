#include "plots/charts/items.h"

#include "models/engine/loop_ceiling.h"
#include "models/explain/findings.h"
#include "plots/charts/details.h"
#include "plots/charts/names.h"
#include "plots/charts/text_metrics.h"
#include "workload/loop.h"
#include "workload/network.h"

#include <math.h>

enum {
    MAX_LISTED = 3, /* items that cannot be plotted; more than this are only counted */
};

const RlResult *rl_item_result(const RlPlot *plot, const RlRooflineItem *item, size_t variant, size_t device)
{
    return &plot->results[rl_study_index(plot->study, item->workload, variant, device)];
}

typedef struct {
    double flops, bytes;
    double seconds, measured, slowest;
    unsigned flags;
} ItemWork;

static ItemWork work_of_group(const RlResult *result, const char *group)
{
    const RlWorkload *workload = result->subject->workload;
    RlStepPrediction sum = {0};
    for (size_t i = 0; i < workload->step_count; i++)
        if (workload->steps[i].layer && g_str_equal(workload->steps[i].layer->group, group))
            rl_step_prediction_add(&sum, &result->steps[i]);
    return (ItemWork){sum.flops, sum.bytes, sum.busy, .flags = sum.flags};
}

static ItemWork work_of(const RlRooflineItem *item, const RlResult *result)
{
    const RlLayerNote *layer = item->step == RL_ITEM_WHOLE ? NULL : result->subject->workload->steps[item->step].layer;
    if (layer)
        return work_of_group(result, layer->group);
    if (item->step != RL_ITEM_WHOLE) {
        const RlStepPrediction *step = &result->steps[item->step];
        return (ItemWork){step->flops, step->bytes, step->busy, result->step_measured[item->step], 0, step->flags};
    }
    const RlPrediction *whole = &result->prediction;
    return (ItemWork){whole->flops, whole->bytes, whole->seconds, result->measured, result->slowest, whole->flags};
}

const RlStep *rl_item_step(const RlRooflineItem *item, const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    if (item->step == RL_ITEM_WHOLE)
        return workload->step_count == 1 ? workload->steps : NULL;
    return workload->steps[item->step].layer ? NULL : &workload->steps[item->step];
}

/* A CPU program's function whose place would say nothing, and would only stretch the axes. */
static bool is_beside_the_point(const RlStep *step, const RlWorkload *workload)
{
    return step && rl_step_loop(step) && workload->profiled_on &&
           (rl_loop_is_too_short(step) || !rl_loop_is_numerical(step, &workload->profiled_on->machine));
}

bool rl_item_locate(const RlPlot *plot, const RlRooflineItem *item, const RlResult *result, RlRooflinePoint *point)
{
    ItemWork work = work_of(item, result);
    if (work.flops <= 0 || work.seconds <= 0 || (work.flags & RL_FLAG_UNCOUNTED) ||
        is_beside_the_point(rl_item_step(item, result), result->subject->workload))
        return false;
    /* A profile's prediction follows from its measured time, so beside that it says nothing. */
    bool repeats = plot->points == RL_POINTS_USUAL && result->subject->workload->profiled_on && work.measured > 0;
    bool is_measured = work.measured > 0 && plot->points != RL_POINTS_PREDICTED;
    *point = (RlRooflinePoint){
        .flops = work.flops,
        .intensities[RL_LEVEL_DRAM] = work.bytes > 0 ? work.flops / work.bytes : 0,
        .predicted = repeats || plot->points == RL_POINTS_MEASURED ? 0 : work.flops / work.seconds,
        .measured = is_measured ? work.flops / work.measured : 0,
        .slowest = is_measured && work.slowest > work.measured ? work.flops / work.slowest : 0,
    };
    const RlStep *step = rl_item_step(item, result);
    for (RlLevel level = 0; step && level < RL_LEVEL_DRAM; level++)
        point->intensities[level] =
            rl_step_intensity(step, &result->steps[step - result->subject->workload->steps], level);
    return true;
}

void rl_item_add_to_roofs(const RlRooflineItem *item, const RlResult *result, const RlRooflinePoint *point,
                          bool shows_caches, RlRoofs *roofs)
{
    double rate = fmax(point->predicted, point->measured), intensity = point->intensities[RL_LEVEL_DRAM];
    bool over_dram = rate > intensity * rl_roof_value(roofs->device, RL_KEY_DRAM_READ);
    bool whole = item->step == RL_ITEM_WHOLE;
    size_t first = whole ? 0 : item->step, end = whole ? result->subject->workload->step_count : first + 1;
    roofs->highest = fmax(roofs->highest, rate);
    for (const RlStepPrediction *step = result->steps + first; step < result->steps + end; step++)
        if (step->flops > 0 && (step->bytes > 0 || intensity == 0))
            rl_roofs_add_step(roofs, step, over_dram || (shows_caches && step->bound == RL_BOUND_CACHE));
}

static size_t results_per_workload(const RlPlot *plot)
{
    return plot->study->variant_count * plot->study->device_count;
}

/* The first of an item's results in which it runs; NULL for a step of a plan that no device chose. */
static const RlResult *first_run(const RlPlot *plot, const RlRooflineItem *item)
{
    const RlResult *results = rl_item_result(plot, item, 0, 0);
    for (size_t i = 0; i < results_per_workload(plot); i++)
        if (item->step == RL_ITEM_WHOLE || results[i].steps[item->step].runs > 0)
            return &results[i];
    return NULL;
}

static bool has_transfers(const RlPlot *plot, size_t workload)
{
    const RlResult *results = &plot->results[rl_study_index(plot->study, workload, 0, 0)];
    bool found = false;
    for (size_t i = 0; i < results_per_workload(plot); i++)
        found |= rl_result_runs_step(&results[i], rl_step_is_transfer);
    return found;
}

/* A sweep plots each workload as one point. So does a workload of one step, unless only that step was measured. */
static bool is_plotted_by_step(const RlPlot *plot, size_t workload)
{
    const RlResult *first = &plot->results[rl_study_index(plot->study, workload, 0, 0)];
    const RlWorkload *steps = first->subject->workload;
    bool has_flops = false;
    for (size_t device = 0; device < plot->study->device_count; device++)
        has_flops |= first[device].prediction.flops > 0;
    if (plot->study->variant_count > 1 || (!has_flops && !steps->profiled_on))
        return false;
    return steps->step_count > 1 || (steps->steps[0].measured.count > 0 && steps->measured.count == 0);
}

const char *rl_item_name(RlChart *chart, const RlPlot *plot, const RlRooflineItem *item)
{
    const RlWorkload *workload = rl_item_result(plot, item, 0, 0)->subject->workload;
    if (item->step != RL_ITEM_WHOLE && (workload->step_count > 1 || workload->profiled_on)) {
        const char *step = rl_plot_step_name(chart, workload, &workload->steps[item->step]);
        return workload->profiled_on && rl_study_named_workloads(plot->study) > 1
                   ? rl_chart_text(chart, "%s (%s)", step, rl_plot_workload_name(chart, plot->study, item->workload))
                   : step;
    }
    const char *name = rl_plot_workload_name(chart, plot->study, item->workload);
    if (workload->step_count == 1 || !is_plotted_by_step(plot, item->workload))
        return name;
    const char *scope = has_transfers(plot, item->workload) ? "with transfers" : "all steps";
    return plot->study->workload_count == 1 ? scope : rl_chart_text(chart, "%s, %s", name, scope);
}

typedef struct {
    const RlPlot *plot;
    unsigned levels;
    GArray *placed, *left_out; /* RlRooflineItem */
} ItemLists;

static bool has_intensity(const ItemLists *lists, const RlRooflineItem *item, const RlResult *result)
{
    RlRooflinePoint point = {0};
    rl_item_locate(lists->plot, item, result, &point);
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
        if (lists->levels >> level & 1 && point.intensities[level] > 0)
            return true;
    return false;
}

static void add_item(const ItemLists *lists, RlRooflineItem item)
{
    const RlPlot *plot = lists->plot;
    const RlResult *first = rl_item_result(plot, &item, 0, 0);
    if (!first_run(plot, &item))
        return;
    bool is_plottable = false;
    for (const RlResult *result = first; result < first + results_per_workload(plot); result++) {
        is_plottable |= has_intensity(lists, &item, result);
        item.seconds = fmax(item.seconds, work_of(&item, result).seconds);
    }
    g_array_append_val(is_plottable ? lists->placed : lists->left_out, item);
}

/* For each group of layers, the step with the most flops, whose roof is then drawn. */
static GHashTable *lead_steps(const RlResult *result)
{
    const RlWorkload *workload = result->subject->workload;
    GHashTable *leads = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < workload->step_count; i++) {
        const RlLayerNote *layer = workload->steps[i].layer;
        const RlStepPrediction *lead = layer ? g_hash_table_lookup(leads, layer->group) : NULL;
        if (layer && (!lead || result->steps[i].flops > lead->flops))
            g_hash_table_insert(leads, (char *)layer->group, &result->steps[i]);
    }
    return leads;
}

static void add_workload(const ItemLists *lists, size_t index)
{
    const double least_noted_share = 0.02;
    const RlPlot *plot = lists->plot;
    const RlRooflineItem whole = {index, RL_ITEM_WHOLE, 0};
    const RlResult *first = rl_item_result(plot, &whole, 0, 0);
    const RlWorkload *workload = first->subject->workload;
    bool by_step = is_plotted_by_step(plot, index), measured = false;
    for (size_t device = 0; device < plot->study->device_count; device++)
        measured |= first[device].measured > 0;
    /* Only the point for the whole workload shows the cost of transfers. A profile gets none: it would include host
     * time. */
    bool with_whole = !by_step || (!workload->profiled_on && (measured || has_transfers(plot, index)));
    if (with_whole)
        add_item(lists, whole);
    g_autoptr(GHashTable) leads = by_step ? lead_steps(first) : NULL;
    for (size_t i = 0; by_step && i < workload->step_count; i++) {
        const RlStep *step = &workload->steps[i];
        if (is_beside_the_point(step, workload) && first->steps[i].busy < least_noted_share * first->prediction.seconds)
            continue;
        if (step->layer ? g_hash_table_lookup(leads, step->layer->group) == &first->steps[i]
                        : rl_step_is_kernel(step) || (!with_whole && rl_step_is_transfer(step)))
            add_item(lists, (RlRooflineItem){index, (long)i, 0});
    }
}

/* Appends its name, and its bandwidth if the chart has only one case of it. */
static void append_left_out(GString *note, RlChart *chart, const RlPlot *plot, const RlRooflineItem *item)
{
    const char *name = rl_item_name(chart, plot, item);
    g_auto(GStrv) shortened = rl_font_wrap(&chart->canvas, name, chart->canvas.font, 16 * chart->canvas.font, 1);
    g_string_append(note, shortened[0]);
    ItemWork work = work_of(item, first_run(plot, item));
    double seconds = work.measured > 0 ? work.measured : work.seconds;
    if (results_per_workload(plot) == 1 && work.bytes > 0 && seconds > 0 && !(work.flags & RL_FLAG_UNCOUNTED))
        g_string_append_printf(note, " (%s)", rl_chart_quantity(work.bytes / seconds, RL_BYTE_RATE).text);
}

static double total_seconds(const GArray *items)
{
    double total = 0;
    for (guint i = 0; i < items->len; i++)
        total += g_array_index(items, RlRooflineItem, i).seconds;
    return total;
}

static void note_left_out(RlChart *chart, const RlPlot *plot, const GArray *items, const GArray *placed)
{
    bool byteless = false, has_flops = false;
    for (guint i = 0; i < items->len; i++) {
        const RlRooflineItem *item = &g_array_index(items, RlRooflineItem, i);
        ItemWork work = work_of(item, first_run(plot, item));
        byteless |= work.flops > 0 && work.bytes == 0;
        has_flops |= work.flops > 0 && !(work.flags & RL_FLAG_UNCOUNTED);
    }
    g_autoptr(GString) note = g_string_new(byteless    ? "Not shown (no flops or no bytes): "
                                           : has_flops ? "Not shown (few flops): "
                                                       : "Not shown (no flops counted): ");
    for (guint i = 0; i < items->len && items->len <= MAX_LISTED; i++) {
        g_string_append(note, i > 0 ? ", " : "");
        append_left_out(note, chart, plot, &g_array_index(items, RlRooflineItem, i));
    }
    if (items->len > MAX_LISTED) {
        double seconds = total_seconds(items), share = seconds > 0 ? seconds / (seconds + total_seconds(placed)) : 0;
        g_string_append_printf(note, "%u %s, %.0f%% of the time", items->len,
                               plot->study->workload_count > 1 ? "items" : "steps", 100 * share);
    }
    if (items->len > 0)
        rl_chart_add_note(chart, rl_chart_text(chart, "%s", note->str));
}

static int by_seconds(const void *a, const void *b)
{
    const RlRooflineItem *first = a, *second = b;
    return (first->seconds < second->seconds) - (first->seconds > second->seconds);
}

GArray *rl_items_list(RlChart *chart, const RlPlot *plot, unsigned levels)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(RlRooflineItem));
    g_autoptr(GArray) left_out = g_array_new(FALSE, FALSE, sizeof(RlRooflineItem));
    for (size_t i = 0; i < plot->study->workload_count; i++)
        add_workload(&(ItemLists){plot, levels, placed, left_out}, i);
    g_array_sort(placed, by_seconds);
    g_array_sort(left_out, by_seconds);
    note_left_out(chart, plot, left_out, placed);
    size_t marks_each = 0;
    for (RlLevel level = 0; level < RL_LEVEL_COUNT; level++)
        marks_each += (levels >> level & 1) * results_per_workload(plot);
    guint most = MAX(RL_MAX_DETAILS / MAX(marks_each, 1), 1);
    if (chart->canvas.is_interactive && placed->len > most) {
        rl_chart_add_note(chart, rl_chart_text(chart, "Only the %u longest of %u are shown", most, placed->len));
        g_array_set_size(placed, most);
    }
    return placed;
}
