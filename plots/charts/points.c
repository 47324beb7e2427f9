#include "plots/charts/points.h"

#include <math.h>
#include <string.h>

enum {
    WHOLE = -1,     /* in place of a step */
    MAX_LISTED = 3, /* names in the note on work that has no place */
    MAX_BEADS = 40, /* a longer path is a plain line */
    CROWD = 150,    /* more marks than this are drawn small */
};

/* A workload or one of its steps, on every device. */
typedef struct {
    size_t workload;
    long step;
    double seconds; /* the longest that it takes */
} Item;

typedef struct {
    RlChart *chart;
    RlPanel *panel;
    const RlStudy *study;
    const RlResult *results;
    RlRoofSets *sets;
    RlSeries *ties, *paths[RL_MAX_PENS], *beads[RL_MAX_PENS], *predicted[RL_MAX_PENS], *measured[RL_MAX_PENS];
    GArray *items;
    GHashTable *idle; /* names of the work that has no intensity */
    GString *idle_list;
} Points;

static bool varies_device(const RlStudy *study)
{
    return study->workload_count > 0 && study->cases[0].device != study->devices[0].device;
}

/* Where a what-if has many values, only the first and the last get roofs. */
static size_t roofed_variants(const RlStudy *study)
{
    if (!varies_device(study))
        return 1;
    return study->variant_count * study->device_count <= 4 ? study->variant_count : MIN(study->variant_count, 2);
}

bool rl_roof_sets_init(RlRoofSets *sets, RlChart *chart, const RlStudy *study, GError **error)
{
    size_t variants = roofed_variants(study);
    sets->count = variants * study->device_count;
    if (!rl_plot_check_count(sets->count, RL_MAX_PENS, "devices", error))
        return false;
    for (size_t i = 0; i < sets->count; i++) {
        size_t device = i % study->device_count, variant = i / study->device_count;
        variant = variant > 0 && variant + 1 == variants ? study->variant_count - 1 : variant;
        const RlCase *subject =
            varies_device(study) ? &study->cases[rl_study_index(study, 0, variant, device)] : &study->devices[device];
        sets->roofs[i] =
            (RlRoofs){.device = subject->device,
                      .name = rl_chart_text(chart, "%s%s%s", subject->device_name, subject->variant ? ", " : "",
                                            subject->variant ? subject->variant : "")};
    }
    return true;
}

RlPen rl_roof_sets_pen(const RlRoofSets *sets, size_t set, bool hollow)
{
    RlPen pen = rl_pen_marks(set, hollow);
    if (sets->count == 1) /* the points stand out from their roofs */
        pen.colour = rl_pen_line(1).colour;
    return pen;
}

static size_t set_of(const Points *points, size_t variant, size_t device)
{
    size_t variants = points->sets->count / points->study->device_count;
    size_t nearest =
        variants == points->study->variant_count ? variant : variant * variants / points->study->variant_count;
    return nearest * points->study->device_count + device;
}

/* Where an item lies in one result: as predicted, then as measured or with a y of 0. False if it has no intensity. */
static bool locate(const RlResult *result, long step, RlPoint *at)
{
    const RlStepPrediction *part = step == WHOLE ? NULL : &result->steps[step];
    double flops = part ? part->flops : result->prediction.flops, bytes = part ? part->bytes : result->prediction.bytes;
    double seconds = part ? part->busy : result->prediction.seconds;
    double measured = part ? result->step_measured[step] : result->measured;
    if (!part && measured == 0 && result->subject->workload->step_count == 1)
        measured = result->step_measured[0];
    if (flops <= 0 || bytes <= 0 || seconds <= 0)
        return false;
    at[0] = (RlPoint){flops / bytes, flops / seconds};
    at[1] = (RlPoint){flops / bytes, measured > 0 ? flops / measured : 0};
    return true;
}

static const RlResult *result_of(const Points *points, size_t workload, size_t variant, size_t device)
{
    return &points->results[rl_study_index(points->study, workload, variant, device)];
}

static bool is_kernel(const RlStep *step)
{
    return step->type <= RL_STEP_KERNEL;
}

static bool has_transfers(const RlWorkload *workload)
{
    bool found = false;
    for (size_t i = 0; i < workload->step_count; i++)
        found |= workload->steps[i].type == RL_STEP_UPLOAD || workload->steps[i].type == RL_STEP_DOWNLOAD;
    return found;
}

static const char *item_name(const Points *points, const Item *item)
{
    const RlWorkload *workload = result_of(points, item->workload, 0, 0)->subject->workload;
    if (item->step != WHOLE)
        return rl_chart_text(points->chart, "%s", workload->steps[item->step].name);
    const char *name = rl_plot_workload_name(points->chart, points->study, item->workload);
    if (workload->step_count == 1 || points->study->variant_count > 1)
        return name;
    if (points->study->workload_count == 1)
        return has_transfers(workload) ? "all, with transfers" : "all steps";
    return rl_chart_text(points->chart, "%s, in all", name);
}

static void note_idle(Points *points, const Item *item)
{
    const RlResult *result = result_of(points, item->workload, 0, 0);
    const RlWorkload *workload = result->subject->workload;
    const char *name = item->step == WHOLE ? workload->name : workload->steps[item->step].name;
    if (!g_hash_table_add(points->idle, (char *)name) || g_hash_table_size(points->idle) > MAX_LISTED)
        return;
    name = item->step == WHOLE ? rl_plot_workload_name(points->chart, points->study, item->workload) : name;
    bool long_name = g_utf8_strlen(name, -1) > 30;
    int length = (int)(long_name ? g_utf8_offset_to_pointer(name, 28) - name : (long)strlen(name));
    g_string_append_printf(points->idle_list, "%s%.*s%s", points->idle_list->len > 0 ? ", " : "", length, name,
                           long_name ? "…" : "");
}

static void weigh(RlRoofs *roofs, const RlResult *result, long step)
{
    size_t first = step == WHOLE ? 0 : step, end = step == WHOLE ? result->subject->workload->step_count : first + 1;
    for (size_t i = first; i < end; i++)
        if (result->steps[i].flops > 0 && result->steps[i].bytes > 0)
            rl_roofs_weigh(roofs, &result->steps[i]);
}

static void add_mark(Points *points, RlSeries *series, RlPoint at)
{
    rl_axis_cover(&points->panel->x, at.x);
    rl_axis_cover(&points->panel->y, at.y);
    if (series)
        rl_series_add(series, at);
}

static void add_item(Points *points, Item item)
{
    const RlStudy *study = points->study;
    for (size_t device = 0; device < study->device_count; device++) {
        for (size_t variant = 0; variant < study->variant_count; variant++) {
            const RlResult *result = result_of(points, item.workload, variant, device);
            size_t set = set_of(points, variant, device);
            RlPoint at[2];
            if (!locate(result, item.step, at))
                continue;
            bool inner = variant > 0 && variant + 1 < study->variant_count &&
                         points->sets->count < study->variant_count * study->device_count;
            add_mark(points,
                     !inner                              ? points->predicted[set]
                     : study->variant_count <= MAX_BEADS ? points->beads[device]
                                                         : NULL,
                     at[0]);
            if (at[1].y > 0)
                add_mark(points, points->measured[set], at[1]);
            if (study->variant_count > 1)
                rl_series_add(points->paths[device], at[0]);
            weigh(&points->sets->roofs[set], result, item.step);
            item.seconds =
                fmax(item.seconds, item.step == WHOLE ? result->prediction.seconds : result->steps[item.step].busy);
        }
        if (study->variant_count > 1)
            rl_series_add(points->paths[device], (RlPoint){NAN, NAN});
    }
    if (item.seconds > 0)
        g_array_append_val(points->items, item);
    else
        note_idle(points, &item);
}

/* A sweep moves each workload as a whole; otherwise each kernel of several steps is a point too. */
static void add_workload(Points *points, size_t index)
{
    const RlResult *first = result_of(points, index, 0, 0);
    const RlWorkload *workload = first->subject->workload;
    bool by_step = workload->step_count > 1 && points->study->variant_count == 1 && first->prediction.flops > 0;
    bool measured = false;
    for (size_t device = 0; device < points->study->device_count; device++)
        measured |= first[device].measured > 0;
    if (!by_step || measured || has_transfers(workload))
        add_item(points, (Item){index, WHOLE, 0});
    for (size_t step = 0; by_step && step < workload->step_count; step++)
        if (is_kernel(&workload->steps[step]))
            add_item(points, (Item){index, (long)step, 0});
}

/* Names an item's marks in one variant, and ties them together. */
static void add_name(Points *points, const Item *item, size_t variant, const char *text, bool counted)
{
    RlLabel label = {.kind = RL_LABEL_POINT, .text = text, .pen = rl_pen_marks(1, true), .counted = counted};
    label.pen.colour = RL_INK;
    RlPoint low = {0, INFINITY}, high = {0, 0};
    for (size_t device = 0; device < points->study->device_count; device++) {
        RlPoint at[2];
        if (!locate(result_of(points, item->workload, variant, device), item->step, at))
            continue;
        for (int i = at[1].y > 0; i >= 0; i--) {
            label.anchors[label.anchor_count++] = at[i];
            low = at[i].y < low.y ? at[i] : low;
            high = at[i].y > high.y ? at[i] : high;
        }
    }
    if (label.anchor_count > 1)
        rl_series_add_pair(points->ties, low, high);
    rl_panel_add_label(points->panel, label);
}

static int by_seconds(const void *a, const void *b)
{
    const Item *first = a, *second = b;
    return (first->seconds < second->seconds) - (first->seconds > second->seconds);
}

/* Names the longest-running items, and each name once. */
static void add_names(Points *points)
{
    const RlStudy *study = points->study;
    const RlCanvas *canvas = &points->chart->canvas;
    size_t room = (size_t)(canvas->width / (study->device_count > 2 ? 34 : 22)) / (study->variant_count > 1 ? 2 : 1);
    room = MIN(room, rl_canvas_is_text(canvas) ? 10 : 40);
    g_array_sort(points->items, by_seconds);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    size_t named = 0;
    for (guint i = 0; i < points->items->len && i < 10 * room && named < room; i++) {
        const Item *item = &g_array_index(points->items, Item, i);
        const char *name = item_name(points, item);
        if (!g_hash_table_add(used, (char *)name) && points->items->len > room)
            continue;
        named++;
        if (study->variant_count == 1) {
            add_name(points, item, 0, name, true);
            continue;
        }
        const char *first = result_of(points, item->workload, 0, 0)->subject->variant;
        const char *last = result_of(points, item->workload, study->variant_count - 1, 0)->subject->variant;
        add_name(points, item, study->variant_count - 1,
                 study->workload_count > 1 ? rl_chart_text(points->chart, "%s, %s", name, last)
                                           : rl_chart_text(points->chart, "%s", last),
                 true);
        add_name(points, item, 0, rl_chart_text(points->chart, "%s", first), false);
    }
    points->chart->unnamed += points->items->len - named;
}

static void add_series(Points *points)
{
    RlPanel *panel = points->panel;
    const RlRoofSets *sets = points->sets;
    points->ties =
        rl_panel_add_series(panel, RL_SERIES_GUIDE, "Ties between the marks of one name", rl_pen_guide(RL_DASH_SOLID));
    for (size_t i = 0; i < points->study->device_count; i++) {
        RlPen bead = rl_roof_sets_pen(sets, i, true);
        bead.colour = sets->count > points->study->device_count ? RL_INK_SOFT : bead.colour;
        bead.radius = 1.2;
        const char *name = rl_chart_text(points->chart, "Sweep on %s", points->study->devices[i].device_name);
        points->paths[i] =
            rl_panel_add_series(panel, RL_SERIES_LINE, name, (RlPen){.colour = bead.colour, .width = 0.55});
        points->beads[i] = rl_panel_add_series(panel, RL_SERIES_BEADS, name, bead);
    }
    for (size_t i = 0; i < sets->count; i++)
        points->predicted[i] = rl_panel_add_series(panel, RL_SERIES_MARKS,
                                                   rl_chart_text(points->chart, "Predicted on %s", sets->roofs[i].name),
                                                   rl_roof_sets_pen(sets, i, true));
    for (size_t i = 0; i < sets->count; i++) {
        RlPen pen = rl_roof_sets_pen(sets, i, false);
        pen.radius *= RL_MEASURED_SIZE;
        points->measured[i] = rl_panel_add_series(
            panel, RL_SERIES_MARKS, rl_chart_text(points->chart, "Measured on %s", sets->roofs[i].name), pen);
    }
}

bool rl_points_add(RlChart *chart, RlPanel *panel, const RlPlot *plot, RlRoofSets *sets)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GHashTable) idle = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) idle_list = g_string_new(NULL);
    Points points = {chart, panel,          plot->study,  plot->results,
                     sets,  .items = items, .idle = idle, .idle_list = idle_list};
    add_series(&points);
    for (size_t i = 0; i < plot->study->workload_count; i++)
        add_workload(&points, i);
    add_names(&points);
    if (g_hash_table_size(idle) > MAX_LISTED)
        g_string_append_printf(idle_list, " and %u more", g_hash_table_size(idle) - MAX_LISTED);
    if (idle_list->len > 0)
        rl_chart_add_note(chart, rl_chart_text(chart, "Not shown, having no flops or no bytes: %s", idle_list->str));
    bool measured = false;
    for (size_t i = 0; i < sets->count; i++) {
        double scale = items->len * sets->count > CROWD ? 0.6 : items->len * sets->count > CROWD / 4 ? 0.85 : 1;
        points.predicted[i]->pen.radius *= scale;
        points.measured[i]->pen.radius *= scale;
        measured |= points.measured[i]->points->len > 0;
    }
    return measured;
}
