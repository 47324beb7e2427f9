#include "api/commands/drawing.h"

#include "core/file.h"
#include "core/limits.h"
#include "core/names.h"
#include "core/output.h"
#include "os/scratch.h"
#include "page/charts.h"
#include "page/page.h"
#include "plots/gnuplot/chart_files.h"
#include "plots/gnuplot/draw.h"

enum {
    USUAL_COLUMNS = 80
};

static bool names_page(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && rl_name_find(dot + 1, (const char *const[]){"html", "htm", NULL}) >= 0;
}

static bool check_page(const RlDrawing *drawing, RlOutputFormat format, GError **error)
{
    if (drawing->size)
        return rl_fail(error, RL_ERROR_USAGE, "--size is not for a web page, whose chart fits the screen");
    return format != RL_FORMAT_LATEX ||
           rl_fail(error, RL_ERROR_USAGE, "LaTeX cannot include a web page; give -o a .pdf or .tex file");
}

bool rl_drawing_init(RlDrawing *drawing, const RlInquiry *inquiry, const RlChartKind *kind, GError **error)
{
    const char *output = rl_query_value(inquiry->options, "output");
    *drawing = (RlDrawing){
        .context = inquiry->context,
        .path = g_strcmp0(output, "-") == 0 ? NULL : output,
        .is_page = names_page(output),
        .size = rl_query_value(inquiry->options, "size"),
        .kind = kind,
    };
    if (drawing->is_page)
        return check_page(drawing, inquiry->style.format, error) && rl_output_check(drawing->context, output, error);
    return !drawing->path || (rl_canvas_for_file(&drawing->canvas, drawing->path, drawing->size, error) &&
                              rl_chart_files_check(drawing->context, drawing->canvas.medium, drawing->path, error));
}

void rl_drawing_clear(RlDrawing *drawing)
{
    g_clear_pointer(&drawing->gnuplot, rl_gnuplot_free);
    g_clear_pointer(&drawing->caption, g_free);
}

void rl_drawing_prepare(RlDrawing *drawing)
{
    if (!drawing->gnuplot)
        drawing->gnuplot = rl_gnuplot_start(drawing->context);
}

static RlGnuplot *take_gnuplot(RlDrawing *drawing)
{
    rl_drawing_prepare(drawing);
    return g_steal_pointer(&drawing->gnuplot);
}

/* Returns the caption. `is_kept` is false for a file that the user will not see. */
static char *draw_file(RlDrawing *drawing, const RlCanvas *canvas, const char *path, bool is_kept, GError **error)
{
    const RlContext *context = drawing->context;
    g_autoptr(RlGnuplot) gnuplot = take_gnuplot(drawing);
    g_autoptr(RlChart) chart = rl_plot_chart(&drawing->plot, drawing->kind, canvas, error);
    g_auto(RlDrawnFile) drawn = {0};
    bool is_written = chart && rl_draw_file(gnuplot, chart, path, &drawn, error);
    if (drawn.missing_glyphs)
        rl_context_warn(context, "no installed font has %s, so the chart shows '?'; install one, or write an .svg",
                        drawn.missing_glyphs);
    if (drawn.kept_edited_script)
        rl_context_warn(context, "%s.gp has been edited, so it stays as it is", path);
    if (!is_written && drawn.script_path && is_kept)
        g_prefix_error(error, "wrote the script %s, but not the chart: ", drawn.script_path);
    if (!is_written)
        return NULL;
    for (guint i = 0; i < chart->notes->len; i++)
        rl_context_warn(context, "%s", (const char *)chart->notes->pdata[i]);
    if (is_kept)
        rl_context_note(context, "wrote %s and its script, %s", path, drawn.script_path);
    return g_strdup(chart->caption ? chart->caption : "");
}

/* Returns the caption. */
static char *write_page(const RlDrawing *drawing, GError **error)
{
    g_autoptr(RlReport) report = rl_report_new();
    if (!rl_page_add_chart(report, &drawing->plot, drawing->kind, error))
        return NULL;
    g_autoptr(GString) page = g_string_new(NULL);
    rl_page_render(report, (RlStyle){.format = RL_FORMAT_HTML}, page);
    if (!rl_output_write(drawing->context, drawing->path, page, error))
        return NULL;
    rl_context_note(drawing->context, "wrote %s", drawing->path);
    g_auto(RlReportView) view = rl_report_view(report, RL_VIEW_BROWSER);
    return g_strdup(g_array_index(view.blocks, RlBlock, 0).text);
}

bool rl_drawing_save(RlDrawing *drawing, GError **error)
{
    if (drawing->is_page)
        drawing->caption = write_page(drawing, error);
    else if (drawing->path)
        drawing->caption = draw_file(drawing, &drawing->canvas, drawing->path, true, error);
    return !drawing->path || drawing->caption;
}

bool rl_drawing_check_text(const RlDrawing *drawing, GError **error)
{
    return !drawing->size || rl_fail(error, RL_ERROR_USAGE,
                                     "--size is for a file, named with -o; other charts fit the terminal or the page");
}

static bool report_text(RlDrawing *drawing, RlStyle style, RlReport *report, GError **error)
{
    if (!rl_drawing_check_text(drawing, error))
        return false;
    const RlCanvas canvas = rl_canvas_for_terminal(style.width > 0 ? style.width : USUAL_COLUMNS);
    g_autoptr(RlGnuplot) gnuplot = take_gnuplot(drawing);
    g_autoptr(RlChart) chart = rl_plot_chart(&drawing->plot, drawing->kind, &canvas, error);
    g_autoptr(GString) text = chart ? rl_draw_text(gnuplot, chart, error) : NULL;
    if (text)
        rl_report_figure(report, (RlPicture){.text = text->str}, chart->caption);
    return text != NULL;
}

bool rl_drawing_report(RlDrawing *drawing, RlStyle style, RlReport *report, GError **error)
{
    if (style.format == RL_FORMAT_HTML)
        return (drawing->path || rl_drawing_check_text(drawing, error)) &&
               rl_page_add_chart(report, &drawing->plot, drawing->kind, error);
    if (!drawing->path)
        return report_text(drawing, style, report, error);
    if (drawing->is_page && !check_page(drawing, style.format, error))
        return false;
    if (drawing->caption)
        rl_report_figure(report, (RlPicture){.path = drawing->path, .is_wide = rl_canvas_is_wide(&drawing->canvas)},
                         drawing->caption);
    return true;
}

GString *rl_drawing_svg(RlDrawing *drawing, GError **error)
{
    g_autoptr(RlScratch) scratch = rl_os_scratch_new(error);
    if (!scratch)
        return NULL;
    g_autofree char *path = g_build_filename(rl_os_scratch_path(scratch), "chart.svg", NULL);
    RlCanvas canvas;
    if (!rl_canvas_for_file(&canvas, path, drawing->size ? drawing->size : "wide", error))
        return NULL;
    g_autofree char *caption = draw_file(drawing, &canvas, path, false, error);
    return caption ? rl_file_read(path, RL_MAX_FILE_BYTES, error) : NULL;
}
