/* Reports as GitHub's Markdown. */
#include "report/formats/columns.h"
#include "report/formats/renderer.h"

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
    g_autoptr(GArray) columns = rl_table_layout(table, (RlTableRoom){0});
    for (size_t row = 0; row < rl_table_rows(table); row++) {
        const char *emphasis = rl_table_cell(table, row, 0)->tone == RL_TONE_STRONG ? "**" : "";
        for (guint i = 0; i < columns->len; i++) {
            g_string_append(out, i == 0 ? "| " : " | ");
            append_escaped(out, rl_table_cell(table, row, g_array_index(columns, RlColumnLayout, i).index)->text,
                           emphasis);
        }
        g_string_append(out, " |\n");
        if (row > 0)
            continue;
        for (guint i = 0; i < columns->len; i++)
            g_string_append(out, g_array_index(columns, RlColumnLayout, i).numeric ? "|--:" : "|:--");
        g_string_append(out, "|\n");
    }
}

/* Its fence is longer than any run of backticks inside it. */
static void append_code(GString *out, const char *text)
{
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(text, fence->str))
        g_string_append_c(fence, '`');
    g_string_append_printf(out, "%stext\n%s%s%s\n", fence->str, text, g_str_has_suffix(text, "\n") ? "" : "\n",
                           fence->str);
}

/* A file that browsers do not show as an image becomes a link. */
static void append_figure(GString *out, const RlBlock *block)
{
    const RlPicture *picture = &block->picture;
    if (picture->text) {
        append_code(out, picture->text);
    } else {
        bool is_image = rl_picture_is(picture, ".svg") || rl_picture_is(picture, ".png");
        g_string_append(out, is_image ? "![" : "[");
        append_escaped(out, is_image ? block->text : picture->path, "");
        g_string_append(out, "](");
        g_autofree char *link = g_strdelimit(g_strdup(picture->path), G_DIR_SEPARATOR_S, '/');
        g_string_append_uri_escaped(out, link, "/", FALSE);
        g_string_append(out, ")\n");
    }
    g_string_append_c(out, '\n');
    append_escaped(out, block->text, "*");
    g_string_append_c(out, '\n');
}

static void render(const RlBlock *blocks, size_t count, RlStyle style, GString *out)
{
    (void)style;
    for (size_t i = 0; i < count; i++) {
        const RlBlock *block = &blocks[i];
        if (i > 0 && !(block->kind == RL_BLOCK_ITEM && blocks[i - 1].kind == RL_BLOCK_ITEM))
            g_string_append_c(out, '\n');
        if (block->kind == RL_BLOCK_FIGURE) {
            append_figure(out, block);
        } else if (block->text) {
            g_string_append(out, block->kind == RL_BLOCK_ITEM ? "- " : "");
            append_escaped(out, block->text + strspn(block->text, " "), block->tone == RL_TONE_STRONG ? "**" : "");
            g_string_append(out, block->table ? "\n\n" : "\n");
        }
        if (block->table)
            append_table(out, block->table);
    }
}

const RlRenderer rl_renderer_markdown = {RL_VIEW_PAGE, render};
