#include "plots/layout/layout.h"

#include "plots/layout/labels.h"
#include "plots/layout/margins.h"

/* Gives a panel that can stretch the least extra room in which the most lines get their labels. */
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
        panel->height = given.height * (given.keeps_height ? 1 : steps[i].height);
        g_autoptr(RlLayout) trial = rl_layout_new_empty(chart);
        size_t misses = rl_layout_arrange(trial, NULL) ? rl_layout_try_lines(trial, &trial->frames[index]) : fewest;
        if (misses < fewest) {
            fewest = misses;
            best = *panel;
        }
    }
    *panel = best;
}

/* Shrinks a slide's text by a step. False once it is as small as a paper's. */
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
        if (((RlPanel *)chart->panels->pdata[i])->can_stretch)
            stretch(chart, i);
    /* A label that found no room is not tried again, so the loop ends. */
    while (true) {
        g_autoptr(RlLayout) layout = rl_layout_new_empty(chart);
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
