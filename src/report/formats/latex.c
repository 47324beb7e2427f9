/* Reports for a paper, to \input: booktabs tables that fit one column, and figure floats. Sentences become comments. */
#include "core/latex.h"
#include "report/formats/columns.h"
#include "report/formats/renderer.h"

#include <string.h>

enum {
    COLUMN_LETTERS = 52, /* of \footnotesize type in a column of a two-column paper */
    GAP = 2,             /* letters that twice the \tabcolsep below take */
    NARROWEST_SPAN = 9,
};

#define LETTER_EM 0.53 /* the mean width of a letter */

static bool may_break_before(const char *at, bool is_too_long)
{
    bool is_hump =
        g_ascii_isupper(at[0]) && (g_ascii_islower(at[-1]) || (g_ascii_isupper(at[-1]) && g_ascii_islower(at[1])));
    return at[-1] == '_' || g_str_has_prefix(at, "+0x") || (is_too_long && is_hump);
}

/* An identifier breaks after its underscores, before an offset and, where a part has over `longest` letters, before the
 * capitals of its words, before it breaks anywhere else. */
static void append_breakable(GString *out, const char *text, int longest)
{
    for (const char *start = text, *end = text, *part = text; *start; start = end) {
        for (end++; *end; end++) {
            part = strchr(" _", end[-1]) ? end : part;
            if (may_break_before(end, (int)strcspn(part, " _") > longest))
                break;
        }
        g_autofree char *piece = g_strndup(start, end - start);
        rl_escape_latex(out, piece, longest);
        g_string_append(out, *end ? "\\allowbreak{}" : "");
    }
}

/* The letters of its longest word, where a hyphen ends a word too. */
static int least_width(const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " -", -1);
    int width = NARROWEST_SPAN;
    for (char **word = words; *word; word++)
        width = MAX(width, rl_text_width(*word));
    return width;
}

/* A heading with its unit under it. False if it has none. */
static bool append_stacked(GString *out, const char *heading)
{
    const char *unit = strstr(heading, " (");
    if (!unit || !g_str_has_suffix(unit, ")"))
        return false;
    g_autofree char *name = g_strndup(heading, unit - heading);
    g_string_append(out, "\\begin{tabular}[b]{@{}r@{}}");
    rl_escape_latex(out, name, 0);
    g_string_append(out, "\\\\");
    rl_escape_latex(out, unit + 1, 0);
    g_string_append(out, "\\end{tabular}");
    return true;
}

static void append_cell(GString *out, const RlCell *cell, const RlColumnLayout *column, bool is_heading, bool strong)
{
    if (is_heading && column->numeric && append_stacked(out, cell->text))
        return;
    bool wraps = rl_text_width(cell->text) > column->width;
    if (wraps)
        g_string_append_printf(out, "\\parbox[%c]{%.1fem}{\\ragged%s\\strut ", is_heading ? 'b' : 't',
                               LETTER_EM * column->width, column->numeric ? "left" : "right");
    g_string_append(out, strong ? "\\textbf{" : "");
    bool negative = cell->value < 0 && cell->text[0] == '-';
    g_string_append(out, negative ? "$-$" : "");
    if (wraps)
        append_breakable(out, cell->text + negative, column->width * 3 / 4 + 2);
    else
        rl_escape_latex(out, cell->text + negative, 0);
    g_string_append(out, strong ? "}" : "");
    g_string_append(out, wraps ? "\\strut}" : "");
}

static const char *span_of(const RlTable *table, const GArray *columns, guint index)
{
    return rl_table_cell(table, 0, g_array_index(columns, RlColumnLayout, index).index)->full;
}

/* A row of the headings that span columns, if there are any, each with a rule under it. */
static void append_spans(GString *out, const RlTable *table, const GArray *columns)
{
    g_autoptr(GString) row = g_string_new(NULL), rules = g_string_new(NULL);
    for (guint first = 0, end; first < columns->len; first = end) {
        const char *span = span_of(table, columns, first);
        int width = g_array_index(columns, RlColumnLayout, first).width;
        for (end = first + 1; span && end < columns->len && g_strcmp0(span, span_of(table, columns, end)) == 0; end++)
            width += GAP + g_array_index(columns, RlColumnLayout, end).width;
        g_string_append(row, first > 0 ? " & " : "");
        if (!span)
            continue;
        bool wraps = rl_text_width(span) > width;
        g_string_append_printf(row, "\\multicolumn{%u}{c%s}{", end - first, end == columns->len ? "@{}" : "");
        if (wraps)
            g_string_append_printf(row, "\\parbox[b]{%.1fem}{\\centering\\strut ",
                                   LETTER_EM * MAX(width, least_width(span)));
        rl_escape_latex(row, span, 0);
        g_string_append(row, wraps ? "\\strut}}" : "}");
        g_string_append_printf(rules, "\\cmidrule(l%s){%u-%u}", end == columns->len ? "" : "r", first + 1, end);
    }
    if (rules->len > 0)
        g_string_append_printf(out, "%s \\\\\n%s\n", row->str, rules->str);
}

static void append_table(GString *out, const RlTable *table)
{
    g_autoptr(GArray) columns = rl_table_layout(table, (RlTableRoom){COLUMN_LETTERS, GAP, .drops_optional = true});
    g_string_append(out, "\\par{\\footnotesize\\setlength{\\tabcolsep}{4pt}\\sbox0{%\n\\begin{tabular}{@{}");
    for (guint i = 0; i < columns->len; i++)
        g_string_append_c(out, g_array_index(columns, RlColumnLayout, i).numeric ? 'r' : 'l');
    g_string_append(out, "@{}}\n\\toprule\n");
    append_spans(out, table, columns);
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
        if (G_IS_DIR_SEPARATOR(*at))
            g_string_append_c(out, '/');
        else if (found)
            g_string_append_printf(out, "\\csname %s\\endcsname ", macros[found - special]);
        else
            g_string_append_printf(out, "%s%c", strchr("~^$&", *at) ? "\\string" : "", *at);
    }
}

static void append_figure(GString *out, const RlBlock *block)
{
    const RlPicture *picture = &block->picture;
    if (!picture->path) { /* a chart in text, whose markers LaTeX's fonts lack */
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

static void append_table_float(GString *out, const RlBlock *block)
{
    g_string_append(out, "\\begin{table}\n\\centering\n\\caption{");
    rl_escape_latex(out, block->text, 0);
    g_string_append(out, "}\n\\smallskip\n");
    append_table(out, block->table);
    g_string_append(out, "\\end{table}\n");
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
    bool has_figure = false;
    for (size_t i = 0; i < count; i++) {
        const RlBlock *block = &blocks[i];
        has_figure |= block->picture.path != NULL;
        bool floats = has_figure && block->table && block->text; /* the file can then not stand inside a float */
        if (i > 0 && blocks[i - 1].table)
            g_string_append(out, "\\medskip\n\n");
        if (block->kind == RL_BLOCK_FIGURE)
            append_figure(out, block);
        else if (block->text && !floats)
            g_string_append_printf(out, "%% %s%s\n", block->kind == RL_BLOCK_ITEM ? "- " : "", block->text);
        if (floats)
            append_table_float(out, block);
        else if (block->table)
            append_table(out, block->table);
    }
}

const RlRenderer rl_renderer_latex = {RL_VIEW_PAPER, render};
