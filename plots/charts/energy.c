/* Time against energy: a point for each device, power mode and variant, with what is needed of them. */
#include "device/energy.h"
#include "models/explain/fit.h"
#include "plots/charts/details.h"
#include "plots/charts/kinds.h"
#include "plots/charts/names.h"

#include <math.h>
#include <string.h>

enum {
    FEW_POINTS = 60,  /* up to which marks are large */
    MOST_JOINED = 20, /* up to which a device's settings are joined */
    ALL_NAMED = 12,   /* points, up to which each has its own name */
    WIDTH_A_NAME = 24,
};

typedef struct {
    const RlStanding *row;
    RlPoint at;
} Mark;

typedef struct {
    RlChart *chart;
    RlPanel *panel;
    const RlNeeds *needs;
    GArray *marks; /* Mark, the best first */
} Scatter;

static const Mark *mark_at(const Scatter *scatter, size_t index)
{
    return &g_array_index(scatter->marks, Mark, index);
}

/* A rate counts items, so the chart then shows one item in place of one pass. */
static double items_shown(const RlNeeds *needs, const RlStanding *row)
{
    return needs->pace && needs->pace->dimension == RL_HERTZ ? row->items : 1;
}

/* Without needs, the marks tell what their energy covers. */
static size_t style_of(const Scatter *scatter, const RlStanding *row, const char **name)
{
    static const char *const covers[] = {"card", "module", "package"};
    static const char *const names[] = {"Cards", "Modules", "CPUs and SoCs", "Enough", "Not enough"};
    size_t style = 0;
    if (rl_needs_any(scatter->needs))
        style = G_N_ELEMENTS(covers) + !rl_standing_meets(row);
    else
        while (style + 1 < G_N_ELEMENTS(covers) &&
               strcmp(covers[style], rl_device_power_cover(row->result->subject->device)) != 0)
            style++;
    *name = names[style];
    return style;
}

static RlPen pen_of(const Scatter *scatter, const RlStanding *row)
{
    const char *name;
    RlPen pen = rl_pen_marks(rl_needs_any(scatter->needs) ? 0 : style_of(scatter, row, &name), !rl_standing_meets(row));
    pen.colour = rl_standing_meets(row) ? pen.colour : RL_INK_SOFT;
    pen.marker = rl_standing_meets(row) ? pen.marker : RL_MARKER_SQUARE;
    return pen;
}

static void add_detail(const Scatter *scatter, const Mark *mark)
{
    const RlStanding *row = mark->row;
    const RlCase *subject = row->result->subject;
    g_autofree char *name = g_strjoin(" ", row->label, row->variant, NULL);
    g_autofree char *facts = g_strdup_printf(
        "%s\n%s: %s\n%s: %s\nPower: %s", rl_chart_text(scatter->chart, "%s", subject->device->name),
        scatter->panel->x.title, rl_chart_quantity(mark->at.x, RL_SECONDS).text, scatter->panel->y.title,
        rl_chart_quantity(mark->at.y, RL_JOULES).text, rl_chart_quantity(row->watts, RL_WATTS).text);
    rl_panel_add_detail(scatter->chart, scatter->panel, mark->at, subject, name, facts);
}

static void add_marks(const Scatter *scatter)
{
    RlSeries *styles[RL_MAX_PENS] = {0};
    for (guint i = 0; i < scatter->marks->len; i++) {
        const Mark *mark = mark_at(scatter, i);
        const char *name;
        RlSeries **series = &styles[style_of(scatter, mark->row, &name)];
        if (!*series) {
            *series = rl_panel_add_series(scatter->panel, RL_SERIES_MARKS, name, pen_of(scatter, mark->row));
            rl_chart_add_legend(scatter->chart, RL_LEGEND_SERIES, name, (*series)->pen);
            (*series)->pen.radius *= scatter->marks->len > FEW_POINTS ? 0.55 : 1;
        }
        rl_series_add(*series, mark->at);
        if (rl_panel_wants_details(scatter->chart, scatter->panel))
            add_detail(scatter, mark);
    }
}

/* Joins each mark to the next slower one of its device. */
static void join_settings(const Scatter *scatter)
{
    RlSeries *lines =
        rl_panel_add_series(scatter->panel, RL_SERIES_GUIDE, "Settings of one device", rl_pen_guide(RL_DASH_SOLID));
    for (guint i = 0; i < scatter->marks->len; i++) {
        const Mark *mark = mark_at(scatter, i), *next = NULL;
        for (const Mark *other = mark_at(scatter, 0); other < mark_at(scatter, scatter->marks->len); other++)
            if (g_str_equal(other->row->id, mark->row->id) && other->at.x > mark->at.x &&
                (!next || other->at.x < next->at.x))
                next = other;
        if (next)
            rl_series_add_pair(lines, mark->at, next->at);
    }
}

static void add_limit(const Scatter *scatter, RlLabelKind kind, const char *text, RlPoint from, RlPoint to)
{
    const RlPen pen = {.colour = rl_pen_line(1).colour, .width = 0.8, .dash = RL_DASH_DASHED};
    rl_series_add_pair(rl_panel_add_series(scatter->panel, RL_SERIES_LINE, text, pen), from, to);
    rl_panel_add_label(scatter->panel, (RlLabel){kind, text, pen, .anchors = {from, to}, .along = 0.9});
}

/* The time that the pace allows, or NAN unless it is the same for every mark. */
static double allowed_time(const Scatter *scatter)
{
    const RlStanding *first = mark_at(scatter, 0)->row;
    double allowed = first->allowed / items_shown(scatter->needs, first);
    for (guint i = 1; i < scatter->marks->len; i++) {
        const RlStanding *row = mark_at(scatter, i)->row;
        if (fabs(row->allowed / items_shown(scatter->needs, row) / allowed - 1) > 1e-9)
            return NAN;
    }
    return allowed;
}

/* A constant power is a diagonal. */
static void add_needs(const Scatter *scatter)
{
    const RlAxis *x = &scatter->panel->x, *y = &scatter->panel->y;
    const RlMeasured *pace = scatter->needs->pace;
    double allowed = allowed_time(scatter), watts = scatter->needs->watts;
    if (pace && allowed > x->low && allowed < x->high) {
        bool is_rate = pace->dimension == RL_HERTZ;
        RlText need = rl_chart_quantity(pace->fastest, is_rate ? RL_NUMBER : pace->dimension);
        add_limit(scatter, RL_LABEL_BESIDE, rl_chart_text(scatter->chart, "%s%s", need.text, is_rate ? "/s" : ""),
                  (RlPoint){allowed, y->high}, (RlPoint){allowed, y->low});
    }
    double from = fmax(x->low, y->low / watts), to = fmin(x->high, y->high / watts);
    if (watts > 0 && from < to)
        add_limit(scatter, RL_LABEL_ALONG, rl_chart_text(scatter->chart, "%s", rl_chart_quantity(watts, RL_WATTS).text),
                  (RlPoint){from, from * watts}, (RlPoint){to, to * watts});
}

static int by_time(const void *left, const void *right)
{
    const RlPoint a = (*(const Mark *const *)left)->at, b = (*(const Mark *const *)right)->at;
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

/* The marks in the order in which they deserve a name: the best, those that no other beats in both time and energy, and
 * the rest. */
static GPtrArray *order_for_names(const Scatter *scatter)
{
    GPtrArray *order = g_ptr_array_new();
    g_autoptr(GPtrArray) fastest_first = g_ptr_array_new();
    for (guint i = 0; i < scatter->marks->len; i++)
        g_ptr_array_add(fastest_first, (Mark *)mark_at(scatter, i));
    g_ptr_array_sort(fastest_first, by_time);
    g_ptr_array_add(order, (Mark *)mark_at(scatter, 0));
    double least = INFINITY;
    for (guint i = 0; i < fastest_first->len; i++) {
        Mark *mark = fastest_first->pdata[i];
        if (mark->at.y < least)
            g_ptr_array_add(order, mark);
        least = fmin(least, mark->at.y);
    }
    for (guint i = 0; i < scatter->marks->len && scatter->marks->len <= FEW_POINTS; i++)
        g_ptr_array_add(order, (Mark *)mark_at(scatter, i));
    return order;
}

/* Among many points, each device is named once. */
static void add_names(const Scatter *scatter)
{
    bool names_all = scatter->marks->len <= ALL_NAMED;
    size_t room = names_all ? ALL_NAMED : (size_t)(scatter->chart->canvas.width / WIDTH_A_NAME);
    g_autoptr(GPtrArray) order = order_for_names(scatter);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < order->len && g_hash_table_size(named) < room; i++) {
        const Mark *mark = order->pdata[i];
        const RlStanding *row = mark->row;
        g_autofree char *full = g_strjoin(" ", row->label, row->variant, NULL);
        const char *name = rl_chart_text(scatter->chart, "%s", names_all ? full : row->id);
        if (g_hash_table_add(named, (char *)name))
            rl_panel_add_label(scatter->panel,
                               (RlLabel){RL_LABEL_POINT, name, pen_of(scatter, row), .anchors = {mark->at},
                                         .anchor_count = 1, .counted = names_all});
    }
}

static bool draw(RlChart *chart, const RlPlot *plot, const RlStandings *standings, GError **error)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    const Scatter scatter = {chart, rl_chart_add_panel(chart), &standings->needs, marks};
    RlPanel *panel = scatter.panel;
    bool shows_items = false;
    size_t unknown = 0;
    panel->x.log = panel->y.log = true;
    for (guint i = 0; i < standings->rows->len && rl_standing_runs(rl_standings_at(standings, i)); i++) {
        const RlStanding *row = rl_standings_at(standings, i);
        double items = items_shown(scatter.needs, row);
        Mark mark = {row, {row->result->prediction.seconds / items, row->result->prediction.joules / items}};
        unknown += !(mark.at.y > 0);
        if (!(mark.at.y > 0))
            continue;
        shows_items |= items != 1;
        g_array_append_val(marks, mark);
        rl_axis_cover(&panel->x, mark.at.x);
        rl_axis_cover(&panel->y, mark.at.y);
    }
    if (marks->len == 0)
        return rl_fail(error, RL_ERROR_INPUT, "there is no chart: no device both runs the work and has a known energy");
    panel->height = 1.1;
    panel->x.title = shows_items ? "Time for each item" : "Time";
    panel->y.title = shows_items ? "Energy for each item" : "Energy";
    panel->x.dimension = RL_SECONDS;
    panel->y.dimension = RL_JOULES;
    rl_axis_cover(&panel->x, allowed_time(&scatter));
    rl_axis_pad(&panel->x, 0.15, 0.15);
    rl_axis_pad(&panel->y, 0.15, 0.1);
    if (!rl_plot_apply_ranges(plot, panel, error))
        return false;
    if (marks->len <= MOST_JOINED)
        join_settings(&scatter);
    add_marks(&scatter);
    add_needs(&scatter);
    add_names(&scatter);
    rl_chart_note_cut_off(chart, panel);
    if (unknown > 0)
        rl_chart_add_note(chart, rl_chart_text(chart, "%zu of unknown energy left out", unknown));
    return true;
}

static bool fill(RlChart *chart, const RlPlot *plot, GError **error)
{
    if (plot->standings)
        return draw(chart, plot, plot->standings, error);
    if (rl_study_named_workloads(plot->study) > 1)
        return rl_fail(error, RL_ERROR_USAGE, "an energy chart takes one workload; --vary shows variants of it");
    g_autoptr(RlStandings) standings = rl_standings_new((RlNeeds){.order = RL_ORDER_TIME});
    for (size_t i = 0; i < rl_study_count(plot->study); i++)
        if (!rl_standings_add(standings, &plot->results[i], error))
            return false;
    rl_standings_sort(standings);
    return draw(chart, plot, standings, error);
}

const RlChartKind rl_chart_energy = {"energy", "Time against energy", RL_WORKLOAD_NEEDED, fill};
