#include "plots/gnuplot/web.h"

#include "plots/charts/details.h"
#include "plots/gnuplot/script.h"
#include "plots/gnuplot/svg.h"
#include "plots/gnuplot/terminal.h"
#include "plots/layout/layout.h"

#include <math.h>
#include <string.h>

static void clear_drawing(void *data)
{
    RlWebDrawing *drawing = data;
    g_free(drawing->markup);
    g_array_unref(drawing->details);
}

static RlPoint place_of(const RlTerminal *terminal, const RlFrame *frame, RlPoint data)
{
    const RlPanel *panel = frame->panel;
    data = (RlPoint){CLAMP(data.x, panel->x.low, panel->x.high), CLAMP(data.y, panel->y.low, panel->y.high)};
    RlPoint screen = rl_terminal_screen(terminal, rl_frame_to_page(frame, data)), size = rl_terminal_size(terminal);
    return (RlPoint){screen.x * size.x, (1 - screen.y) * size.y};
}

static RlWebDrawing place_details(const RlLayout *layout)
{
    const RlTerminal terminal = {&layout->chart->canvas, layout->height, NULL};
    RlWebDrawing drawing = {NULL, rl_terminal_size(&terminal), g_array_new(FALSE, FALSE, sizeof(RlChartDetail))};
    for (const RlFrame *frame = layout->frames; frame < layout->frames + layout->chart->panels->len; frame++) {
        for (guint i = 0; i < frame->panel->details->len; i++) {
            RlChartDetail detail = g_array_index(frame->panel->details, RlChartDetail, i);
            if (!rl_panel_shows(frame->panel, detail.from) && !rl_panel_shows(frame->panel, detail.to))
                continue;
            RlPoint a = place_of(&terminal, frame, detail.from), b = place_of(&terminal, frame, detail.to);
            detail.from = (RlPoint){fmin(a.x, b.x), fmin(a.y, b.y)};
            detail.to = (RlPoint){fmax(a.x, b.x), fmax(a.y, b.y)};
            g_array_append_val(drawing.details, detail);
        }
    }
    return drawing;
}

/* gnuplot prints one document after another. */
static bool share_out(const char *printed, GArray *drawings, GError **error)
{
    for (guint i = 0; i < drawings->len; i++) {
        const char *start = strstr(printed, "<svg"), *end = start ? strstr(start, "</svg>") : NULL;
        if (!end)
            return rl_fail(error, RL_ERROR_FAILED, "gnuplot drew %u of %u charts", i, drawings->len);
        printed = end + strlen("</svg>");
        g_array_index(drawings, RlWebDrawing, i).markup = rl_svg_elements(start, printed - start, error);
        if (!g_array_index(drawings, RlWebDrawing, i).markup)
            return false;
    }
    return true;
}

GArray *rl_draw_for_web(RlGnuplot *gnuplot, const GPtrArray *charts, GError **error)
{
    g_autoptr(GArray) drawings = g_array_new(FALSE, FALSE, sizeof(RlWebDrawing));
    g_array_set_clear_func(drawings, clear_drawing);
    g_autoptr(GString) scripts = g_string_new(NULL);
    for (guint i = 0; i < charts->len; i++) {
        rl_chart_complete_details(charts->pdata[i]);
        g_autoptr(RlLayout) layout = rl_layout_new(charts->pdata[i], error);
        if (!layout)
            return NULL;
        g_autoptr(GString) script = rl_script_new(layout, NULL);
        g_string_append_printf(scripts, "%sreset\n", script->str);
        RlWebDrawing drawing = place_details(layout);
        g_array_append_val(drawings, drawing);
    }
    rl_gnuplot_send(gnuplot, scripts);
    g_autoptr(GString) printed = rl_gnuplot_finish_text(gnuplot, error);
    return printed && share_out(printed->str, drawings, error) ? g_steal_pointer(&drawings) : NULL;
}
