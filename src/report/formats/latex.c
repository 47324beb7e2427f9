/* Reports for a paper, to \input: booktabs tables that fit one column, and figure floats. Sentences become comments. */
#include "core/latex.h"
#include "report/formats/columns.h"
#include "report/formats/renderer.h"

#include <string.h>

enum {
    COLUMN_LETTERS = 52, /* of \footnotesize type in a column of a two-column paper */
    GAP = 2,             /* letters that twice the \tabcolsep below take */
};

static void append_cell(GString *out, const RlCell *cell, const RlColumnLayout *column, bool is_heading, bool strong)
{
    bool wraps = rl_text_width(cell->text) > column->width;
    if (wraps)
        g_string_append_printf(out, "\\parbox[%c]{%.1fem}{\\ragged%s\\strut ", is_heading ? 'b' : 't',
                               0.53 * column->width, column->numeric ? "left" : "right");
    g_string_append(out, strong ? "\\textbf{" : "");
    bool negative = cell->value < 0 && cell->text[0] == '-';
    g_string_append(out, negative ? "$-$" : "");
    rl_escape_latex(out, cell->text + negative, wraps ? column->width * 3 / 4 + 2 : 0);
    g_string_append(out, strong ? "}" : "");
    g_string_append(out, wraps ? "\\strut}" : "");
}

static void append_table(GString *out, const RlTable *table)
{
    g_autoptr(GArray) columns = rl_table_layout(table, (RlTableRoom){COLUMN_LETTERS, GAP, .drops_optional = true});
    g_string_append(out, "{\\footnotesize\\setlength{\\tabcolsep}{4pt}\\sbox0{%\n\\begin{tabular}{@{}");
    for (guint i = 0; i < columns->len; i++)
        g_string_append_c(out, g_array_index(columns, RlColumnLayout, i).numeric ? 'r' : 'l');
    g_string_append(out, "@{}}\n\\toprule\n");
    for (size_t row = 0; row < rl_table_rows(table); row++) {
        for (guint i = 0; i < columns->len; i++) {
            const RlColumnLayout *column = &g_array_index(columns, RlColumnLayout, i);
            g_string_append(out, i > 0 ? " & " : "");
            append_cell(out, rl_table_cell(table, row, column->index), column, row == 0,
                        rl_table_cell(table, row, 0)->tone == RL_TONE_STRONG);
        }
        g_string_append(out, row == 0 ? " \\\\\n\\midrule\n" : " \\\\\n");
    }
    /* Widths above are estimates, and numbers cannot wrap: what still sticks out is scaled, given graphicx. */
    g_string_append(out, "\\bottomrule\n\\end{tabular}}%\n"
                         "\\ifdim\\wd0>\\linewidth\\ifdefined\\resizebox"
                         "\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\\fi\n"
                         "\\noindent\\usebox0\\par}\n");
}

/* TeX expands a file name, so each special character is written as a macro that expands to the plain one. */
static void append_path(GString *out, const char *path)
{
    static const char special[] = "#%{}\\";
    static const char *const macros[] = {"c_hash_str", "@percentchar", "@charlb", "@charrb", "@backslashchar"};
    g_string_append(out, strchr("| \"~", *path) ? "./" : ""); /* \input runs a name that starts with a bar */
    for (const char *at = path; *at; at++) {
        const char *found = strchr(special, *at);
        if (found)
            g_string_append_printf(out, "\\csname %s\\endcsname ", macros[found - special]);
        else
            g_string_append_printf(out, "%s%c", strchr("~^$&", *at) ? "\\string" : "", *at);
    }
}

static void append_figure(GString *out, const RlBlock *block)
{
    const RlPicture *picture = &block->picture;
    if (picture->text) { /* LaTeX's fonts lack its markers */
        g_auto(GStrv) lines = g_strsplit(picture->text, "\n", -1);
        for (char **line = lines; *line; line++)
            g_string_append_printf(out, "%% %s\n", *line);
        g_string_append_printf(out, "%% %s\n", block->text);
        return;
    }
    const char *environment = picture->is_wide ? "figure*" : "figure";
    const char *command = rl_picture_is(picture, ".tex")   ? "input"
                          : rl_picture_is(picture, ".svg") ? "includesvg"
                                                           : "includegraphics";
    /* gnuplot records no resolution in a PNG, so LaTeX would take each pixel for a point. */
    g_string_append_printf(out, "\\begin{%s}\n\\centering\n\\%s%s{", environment, command,
                           rl_picture_is(picture, ".png") ? "[width=\\linewidth]" : "");
    append_path(out, picture->path);
    g_string_append(out, "}\n\\caption{");
    rl_escape_latex(out, block->text, 0);
    g_string_append_printf(out, "}\n\\end{%s}\n", environment);
}

static void append_packages(GString *out, const RlBlock *blocks, size_t count)
{
    bool has_table = false, has_tex = false, has_svg = false;
    for (size_t i = 0; i < count; i++) {
        has_table |= blocks[i].kind == RL_BLOCK_TABLE;
        has_tex |= rl_picture_is(&blocks[i].picture, ".tex");
        has_svg |= rl_picture_is(&blocks[i].picture, ".svg");
    }
    g_string_append_printf(out, "%% Needs \\usepackage{%sgraphicx%s%s}.\n", has_table ? "booktabs," : "",
                           has_tex ? ",xcolor" : "", has_svg ? ",svg" : "");
}

static void render(const RlBlock *blocks, size_t count, RlStyle style, GString *out)
{
    (void)style;
    append_packages(out, blocks, count);
    for (size_t i = 0; i < count; i++) {
        const RlBlock *block = &blocks[i];
        if (i > 0 && blocks[i - 1].table)
            g_string_append(out, "\\medskip\n\n");
        if (block->kind == RL_BLOCK_FIGURE)
            append_figure(out, block);
        else if (block->text)
            g_string_append_printf(out, "%% %s%s\n", block->kind == RL_BLOCK_ITEM ? "- " : "", block->text);
        if (block->table)
            append_table(out, block->table);
    }
}

const RlRenderer rl_renderer_latex = {RL_VIEW_PAPER, render};
