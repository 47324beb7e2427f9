#include "plots/charts/canvas.h"

#include "core/names.h"

#include <math.h>
#include <string.h>

#define INCH 72.0
#define CM (INCH / 2.54)

static const char *const extensions[] = {"pdf", "svg", "png", "eps", "tex", NULL};

/* One column and two are just inside those of LaTeX's article class, which are narrower than most journals'. */
static const struct {
    const char *name;
    double width, height, zoom;
} sizes[] = {
    {"column", 227, 0, 1},     {"one-column", 227, 0, 1}, {"wide", 465, 0, 1},
    {"two-column", 465, 0, 1}, {"slide", 360, 202, 2},
};

/* Reads a number and its unit, in points; a missing unit gives 0. Returns what follows. */
static const char *read_length(const char *text, double *number, double *unit)
{
    static const struct {
        const char *name;
        double points;
    } units[] = {{"in", INCH}, {"cm", CM}, {"mm", CM / 10}, {"pt", INCH / 72.27}};
    text += strspn(text, " ");
    size_t digits = strspn(text, "0123456789.");
    g_autofree char *decimal = g_strndup(text, digits);
    char *rest = NULL;
    *number = g_ascii_strtod(decimal, &rest);
    *number = digits == 0 || *rest ? NAN : *number;
    text += digits + strspn(text + digits, " ");
    *unit = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strncasecmp(text, units[i].name, 2) == 0)
            *unit = units[i].points;
    text += *unit > 0 ? 2 : 0;
    return text + strspn(text, " ");
}

static bool read_size(RlCanvas *canvas, const char *size, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        if (rl_name_equal(size, sizes[i].name)) {
            canvas->width = sizes[i].width;
            canvas->height = sizes[i].height;
            canvas->zoom = canvas->medium == RL_MEDIUM_LATEX ? 1 : sizes[i].zoom; /* Beamer's page is small itself */
            return true;
        }
    }
    double width = 0, width_unit = 0, height = 0, height_unit = 0;
    const char *rest = read_length(size, &width, &width_unit);
    bool has_height = *rest && strchr("xX,", *rest);
    if (has_height)
        rest = read_length(rest + 1, &height, &height_unit);
    if (*rest || isnan(width) || isnan(height) || (has_height ? height_unit : width_unit) == 0)
        return rl_fail(error, RL_ERROR_USAGE,
                       "--size '%s': expected column, wide, slide, a width such as 8cm, or a width and a height such "
                       "as 3.5x2.5in",
                       size);
    canvas->width = round(width * (width_unit > 0 ? width_unit : height_unit));
    canvas->height = round(height * height_unit);
    if (canvas->width < floor(5 * CM) || (has_height && canvas->height < floor(3.5 * CM)) ||
        fmax(canvas->width, canvas->height) > ceil(60 * CM))
        return rl_fail(error, RL_ERROR_USAGE, "--size '%s': a chart measures from 5x3.5cm to 60x60cm", size);
    return true;
}

bool rl_canvas_for_file(RlCanvas *canvas, const char *path, const char *size, GError **error)
{
    const char *dot = strrchr(path, '.');
    int medium = dot ? rl_name_find(dot + 1, extensions) : -1;
    if (medium < 0)
        return rl_fail(error, RL_ERROR_USAGE,
                       "-o '%s': expected a name that ends in .pdf, .svg, .png, .eps, .tex or .html", path);
    /* Computer Modern comes in whole sizes, and is small for its size. */
    bool typeset = medium == RL_MEDIUM_LATEX;
    *canvas = (RlCanvas){.medium = medium, .zoom = 1, .font = typeset ? 8 : 7.25, .title_font = 8};
    return read_size(canvas, size ? size : "column", error);
}

RlCanvas rl_canvas_for_terminal(int columns)
{
    return (RlCanvas){.medium = RL_MEDIUM_TEXT,
                      .width = RL_CELL_WIDTH * CLAMP(columns, 50, 120),
                      .zoom = 1,
                      .font = RL_CELL_HEIGHT,
                      .title_font = RL_CELL_HEIGHT};
}

RlCanvas rl_canvas_for_web(bool is_wide)
{
    return (RlCanvas){.medium = RL_MEDIUM_SVG,
                      .width = is_wide ? 360 : 227,
                      .zoom = 1,
                      .font = 7.25,
                      .title_font = 8,
                      .is_interactive = true};
}

bool rl_canvas_is_wide(const RlCanvas *canvas)
{
    return canvas->width * canvas->zoom > 10 * CM;
}
