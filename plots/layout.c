#include "plots/layout.h"

#include "plots/type.h"

static RlLettering new_lettering(void)
{
    return (RlLettering){g_array_new(FALSE, FALSE, sizeof(RlCaption)), g_array_new(FALSE, FALSE, sizeof(RlStroke))};
}

static void clear_lettering(RlLettering *lettering)
{
    g_array_unref(lettering->captions);
    g_array_unref(lettering->strokes);
}

void rl_lettering_add(RlLettering *lettering, RlChart *chart, char *const *lines, RlCaption first)
{
    for (RlCaption caption = first; *lines; lines++) {
        caption.text = g_string_chunk_insert_const(chart->strings, *lines);
        g_array_append_val(lettering->captions, caption);
        double leading = rl_type_leading(&chart->canvas, caption.size);
        if (caption.degrees == 90)
            caption.at.x += leading;
        else
            caption.at.y -= leading;
    }
}

static RlLayout *new_empty(RlChart *chart)
{
    RlLayout *layout = g_new0(RlLayout, 1);
    *layout = (RlLayout){.chart = chart, .frames = g_new0(RlFrame, chart->panels->len), .lettering = new_lettering()};
    for (guint i = 0; i < chart->panels->len; i++) {
        layout->frames[i].panel = chart->panels->pdata[i];
        layout->frames[i].labels_x = !chart->shared_x || i + 1 == chart->panels->len;
        layout->frames[i].lettering = new_lettering();
        layout->frames[i].guides = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    }
    return layout;
}

void rl_layout_free(RlLayout *layout)
{
    for (guint i = 0; i < layout->chart->panels->len; i++) {
        clear_lettering(&layout->frames[i].lettering);
        g_ptr_array_unref(layout->frames[i].guides);
    }
    clear_lettering(&layout->lettering);
    g_free(layout->frames);
    g_free(layout);
}

/* Gives an elastic panel the least extra room in which the most lines get their labels. */
static void stretch(RlChart *chart, guint index)
{
    static const struct {
        double left, right, height;
    } steps[] = {{0, 0, 1},       {0, 0.1, 1},     {0.14, 0, 1},     {0, 0, 1.15},     {0, 0.1, 1.15},
                 {0.14, 0, 1.15}, {0, 0.22, 1.15}, {0, 0.1, 1.35},   {0.25, 0, 1.35},  {0, 0.22, 1.35},
                 {0, 0.38, 1.2},  {0, 0.55, 1.2},  {0.25, 0.1, 1.5}, {0.25, 0.1, 1.75}};
    RlPanel *panel = chart->panels->pdata[index];
    const RlPanel given = *panel;
    RlPanel best = given;
    size_t fewest = G_MAXSIZE;
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && fewest > 0; i++) {
        panel->x = given.x;
        if (!given.x.fixed)
            rl_axis_pad(&panel->x, steps[i].left, steps[i].right);
        panel->height = given.height * steps[i].height;
        g_autoptr(RlLayout) trial = new_empty(chart);
        size_t misses = rl_layout_arrange(trial, NULL) ? rl_layout_try_lines(trial, &trial->frames[index]) : fewest;
        if (misses < fewest) {
            fewest = misses;
            best = *panel;
        }
    }
    *panel = best;
}

/* Sets a slide in smaller type, which is still no smaller than a paper's. False once it is as small as that. */
static bool zoom_out(RlCanvas *canvas)
{
    if (canvas->zoom <= 1)
        return false;
    double zoom = canvas->zoom - 0.25;
    canvas->width *= canvas->zoom / zoom;
    canvas->height *= canvas->zoom / zoom;
    canvas->zoom = zoom;
    return true;
}

RlLayout *rl_layout_new(RlChart *chart, GError **error)
{
    for (guint i = 0; i < chart->panels->len; i++)
        if (((RlPanel *)chart->panels->pdata[i])->elastic)
            stretch(chart, i);
    /* A missed label stays missed, so this ends. */
    while (true) {
        g_autoptr(RlLayout) layout = new_empty(chart);
        if (!rl_layout_arrange(layout, chart->canvas.zoom > 1 ? NULL : error)) {
            if (zoom_out(&chart->canvas))
                continue;
            return NULL;
        }
        bool changed = false;
        for (guint i = 0; i < chart->panels->len; i++)
            changed |= rl_layout_place(layout, &layout->frames[i]);
        if (!changed)
            return g_steal_pointer(&layout);
    }
}

RlPoint rl_frame_to_page(const RlFrame *frame, RlPoint data)
{
    return (RlPoint){frame->left + rl_axis_share(&frame->panel->x, data.x) * (frame->right - frame->left),
                     frame->bottom + rl_axis_share(&frame->panel->y, data.y) * (frame->top - frame->bottom)};
}

RlPoint rl_frame_to_data(const RlFrame *frame, RlPoint page)
{
    return (RlPoint){rl_axis_value(&frame->panel->x, (page.x - frame->left) / (frame->right - frame->left)),
                     rl_axis_value(&frame->panel->y, (page.y - frame->bottom) / (frame->top - frame->bottom))};
}
