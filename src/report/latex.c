/* Reports as LaTeX tables to \input, inside a float or outside one. They need booktabs. */
#include "core/escape.h"
#include "report/render.h"

enum {
    COLUMN_LETTERS = 52, /* of \footnotesize type in a column of a two-column paper */
    GAP = 2,             /* letters that twice the \tabcolsep below take */
};

static void append_cell(GString *out, const RlCell *cell, const RlColumn *column, bool is_heading, bool strong)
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
    g_autoptr(GArray) columns = rl_table_layout(table, COLUMN_LETTERS, GAP);
    g_string_append(out, "{\\footnotesize\\setlength{\\tabcolsep}{4pt}\\sbox0{%\n\\begin{tabular}{@{}");
    for (guint i = 0; i < columns->len; i++)
        g_string_append_c(out, g_array_index(columns, RlColumn, i).numeric ? 'r' : 'l');
    g_string_append(out, "@{}}\n\\toprule\n");
    for (size_t row = 0; row < rl_table_rows(table); row++) {
        for (guint i = 0; i < columns->len; i++) {
            const RlColumn *column = &g_array_index(columns, RlColumn, i);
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

void rl_render_latex(const RlBlock *block, const RlBlock *previous, RlStyle style, GString *out)
{
    (void)style;
    if (!previous)
        g_string_append(out, "% Needs \\usepackage{booktabs,graphicx}.\n");
    else if (previous->table)
        g_string_append(out, "\\medskip\n\n");
    if (block->text)
        g_string_append_printf(out, "%% %s%s\n", block->is_item ? "- " : "", block->text);
    if (block->table)
        append_table(out, block->table);
}
