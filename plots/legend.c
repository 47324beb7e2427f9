/* The legend: above the frames, in as many aligned columns as fit. */
#include "plots/layout.h"
#include "plots/type.h"

#include <math.h>

enum {
    SAMPLE_GAP = 4,
    COLUMN_GAP = 8,
    MAX_COLUMNS = 10,
};

static double sample_width(const RlCanvas *canvas, RlPen pen)
{
    if (pen.width > 0 && !pen.fills)
        return RL_SAMPLE_WIDTH;
    return rl_canvas_is_text(canvas) ? RL_CELL_WIDTH : 6;
}

/* Fills the width of each column, and of the samples in it; returns the total. */
static double measure(const RlChart *chart, guint columns, double *widths, double *samples)
{
    double total = -COLUMN_GAP;
    for (guint column = 0; column < columns; column++) {
        double text = samples[column] = 0;
        for (guint i = column; i < chart->legend->len; i += columns) {
            const RlLegendEntry *entry = &g_array_index(chart->legend, RlLegendEntry, i);
            samples[column] = fmax(samples[column], sample_width(&chart->canvas, entry->pen));
            text = fmax(text, rl_type_width(&chart->canvas, entry->text, chart->canvas.font));
        }
        widths[column] = samples[column] + SAMPLE_GAP + text + COLUMN_GAP;
        total += widths[column];
    }
    return total;
}

double rl_layout_legend(RlLayout *layout, double left, double top)
{
    RlChart *chart = layout->chart;
    const RlCanvas *canvas = &chart->canvas;
    guint count = chart->legend->len, columns = MIN(count, MAX_COLUMNS);
    if (count == 0)
        return 0;
    double edge = rl_canvas_is_text(canvas) ? 0 : 2, room = canvas->width - 2 * edge;
    double widths[MAX_COLUMNS] = {0}, samples[MAX_COLUMNS] = {0};
    while (columns > 1 && measure(chart, columns, widths, samples) > room)
        columns--;
    guint rows = (count + columns - 1) / columns, fewest = (count + rows - 1) / rows;
    if (measure(chart, fewest, widths, samples) <= room)
        columns = fewest;
    left = fmax(edge, fmin(left, edge + room - measure(chart, columns, widths, samples)));

    double pitch = rl_canvas_is_text(canvas) ? RL_CELL_HEIGHT : 1.3 * canvas->font, x = left;
    for (guint i = 0; i < count; i++) {
        const RlLegendEntry *entry = &g_array_index(chart->legend, RlLegendEntry, i);
        guint column = i % columns, row = i / columns;
        x = column == 0 ? left : x + widths[column - 1];
        double y = top - (row + 0.5) * pitch, half = sample_width(canvas, entry->pen) / 2;
        double middle = x + samples[column] / 2, start = x + samples[column] + SAMPLE_GAP;
        g_array_append_vals(layout->lettering.strokes,
                            (&(RlStroke){{middle - half, y}, {middle + half, y}, entry->pen}), 1);
        g_auto(GStrv) lines = rl_type_fit(canvas, entry->text, canvas->font, edge + room - start + 0.01, 1);
        rl_lettering_add(&layout->lettering, chart, lines,
                         (RlCaption){.at = {start, y}, .size = canvas->font, .colour = RL_INK});
    }
    return rows * pitch;
}
