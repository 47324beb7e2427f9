/* Reports as GitHub's Markdown. */
#include "report/render.h"

#include <string.h>

static void append_escaped(GString *out, const char *text, const char *emphasis)
{
    const char *after_digits = text + strspn(text, "0123456789");
    bool numbers_a_list = after_digits > text && *after_digits && strchr(".)", *after_digits) && after_digits[1] == ' ';
    g_string_append(out, *text ? emphasis : "");
    for (const char *at = text; *at; at++) {
        bool starts_a_list =
            (at == text && strchr("+-", *at) && !g_ascii_isdigit(at[1])) || (at == after_digits && numbers_a_list);
        if (starts_a_list || strchr("\\`*_[]<>|#&~$", *at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
    g_string_append(out, *text ? emphasis : "");
}

static void append_table(GString *out, const RlTable *table)
{
    g_autoptr(GArray) columns = rl_table_layout(table, 0, 0);
    for (size_t row = 0; row < rl_table_rows(table); row++) {
        const char *emphasis = rl_table_cell(table, row, 0)->tone == RL_TONE_STRONG ? "**" : "";
        for (guint i = 0; i < columns->len; i++) {
            g_string_append(out, i == 0 ? "| " : " | ");
            append_escaped(out, rl_table_cell(table, row, g_array_index(columns, RlColumn, i).index)->text, emphasis);
        }
        g_string_append(out, " |\n");
        if (row > 0)
            continue;
        for (guint i = 0; i < columns->len; i++)
            g_string_append(out, g_array_index(columns, RlColumn, i).numeric ? "|--:" : "|:--");
        g_string_append(out, "|\n");
    }
}

void rl_render_markdown(const RlBlock *block, const RlBlock *previous, RlStyle style, GString *out)
{
    (void)style;
    if (previous && !(block->is_item && previous->is_item))
        g_string_append_c(out, '\n');
    if (block->text) {
        g_string_append(out, block->is_item ? "- " : "");
        append_escaped(out, block->text + strspn(block->text, " "), block->tone == RL_TONE_STRONG ? "**" : "");
        g_string_append(out, block->table ? "\n\n" : "\n");
    }
    if (block->table)
        append_table(out, block->table);
}
