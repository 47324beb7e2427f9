#include "plots/layout/legend.h"
#include "plots/charts/text_metrics.h"

#include <math.h>

enum {
    SAMPLE_GAP = 4,
    COLUMN_GAP = 8,
    MAX_COLUMNS = 10,
};

static double sample_width(const RlCanvas *canvas, RlPen pen)
{
    if (pen.width == 0 && !pen.fills && pen.marker == RL_MARKER_NONE)
        return 0;
    if (pen.width > 0 && !pen.fills)
        return rl_canvas_is_text(canvas) ? 5 * RL_CELL_WIDTH : 16;
    return rl_canvas_is_text(canvas) ? RL_CELL_WIDTH : 6;
}

typedef struct {
    guint count;
    double widths[MAX_COLUMNS], samples[MAX_COLUMNS]; /* of each column, and of the samples in it */
    double total;
} Columns;

static Columns measure(const RlCanvas *canvas, const GArray *entries, guint count)
{
    Columns columns = {.count = count, .total = -COLUMN_GAP};
    for (guint column = 0; column < count; column++) {
        double text = 0;
        for (guint i = column; i < entries->len; i += count) {
            const RlLegendEntry *entry = &g_array_index(entries, RlLegendEntry, i);
            columns.samples[column] = fmax(columns.samples[column], sample_width(canvas, entry->pen));
            text = fmax(text, rl_font_width(canvas, entry->text, canvas->font));
        }
        columns.widths[column] = columns.samples[column] + SAMPLE_GAP + text + COLUMN_GAP;
        columns.total += columns.widths[column];
    }
    return columns;
}

/* The fewest rows that fit, as evenly filled as may be. */
static Columns choose_columns(const RlCanvas *canvas, const GArray *entries, double room)
{
    for (guint rows = 1;; rows++) {
        guint count = (entries->len + rows - 1) / rows;
        Columns columns = measure(canvas, entries, MIN(count, MAX_COLUMNS));
        if (count <= 1 || columns.total <= room)
            return columns;
    }
}

/* Returns the y below the entries. */
static double add_entries(RlLayout *layout, const GArray *entries, const Columns *columns, RlPoint corner, double right)
{
    const RlCanvas *canvas = &layout->chart->canvas;
    double pitch = rl_canvas_is_text(canvas) ? RL_CELL_HEIGHT : 1.3 * canvas->font, x = corner.x;
    for (guint i = 0; i < entries->len; i++) {
        const RlLegendEntry *entry = &g_array_index(entries, RlLegendEntry, i);
        guint column = i % columns->count;
        x = column == 0 ? corner.x : x + columns->widths[column - 1];
        corner.y -= column == 0 ? pitch : 0;
        double y = corner.y + pitch / 2, half = sample_width(canvas, entry->pen) / 2;
        double middle = x + columns->samples[column] / 2, start = x + columns->samples[column] + SAMPLE_GAP;
        RlStroke sample = {{middle - half, y}, {middle + half, y}, entry->pen};
        g_array_append_val(layout->annotations.strokes, sample);
        g_auto(GStrv) lines = rl_font_wrap(canvas, entry->text, canvas->font, right - start + 0.01, 1);
        rl_annotations_add_text(&layout->annotations, layout->chart, lines,
                                (RlPlacedText){.at = {start, y}, .size = canvas->font, .colour = RL_INK});
    }
    return corner.y;
}

double rl_layout_legend(RlLayout *layout, double left, double top)
{
    const RlCanvas *canvas = &layout->chart->canvas;
    const GArray *all = layout->chart->legend;
    double edge = rl_canvas_is_text(canvas) ? 0 : 2, right = canvas->width - edge, widest = 0;
    bool one_row = all->len <= MAX_COLUMNS && measure(canvas, all, all->len).total <= right - edge;
    GArray *groups[RL_LEGEND_GROUP_COUNT];
    Columns columns[RL_LEGEND_GROUP_COUNT];
    for (RlLegendGroup group = 0; group < RL_LEGEND_GROUP_COUNT; group++) {
        groups[group] = g_array_new(FALSE, FALSE, sizeof(RlLegendEntry));
        for (guint i = 0; i < all->len; i++)
            if ((one_row ? 0 : g_array_index(all, RlLegendEntry, i).group) == group)
                g_array_append_vals(groups[group], &g_array_index(all, RlLegendEntry, i), 1);
        columns[group] = choose_columns(canvas, groups[group], right - edge);
        widest = fmax(widest, columns[group].total);
    }
    RlPoint corner = {fmax(edge, fmin(left, right - widest)), top};
    for (RlLegendGroup group = 0; group < RL_LEGEND_GROUP_COUNT; group++) {
        corner.y = add_entries(layout, groups[group], &columns[group], corner, right);
        g_array_unref(groups[group]);
    }
    return top - corner.y;
}
