#include "report/formats/html/parts.h"

#include "report/document/number.h"
#include "report/formats/columns.h"
#include "report/formats/html/escape.h"

#include <math.h>

enum {
    ROWS_AT_FIRST = 1000, /* a browser takes seconds to lay out ten times as many; the script shows the rest */
    MOST_ROWS = 20000,    /* and seconds even to read more than these */
    MARK_RADIUS = 5,
};

static void append_key(RlHtmlPage *page, const void *subject)
{
    if (!g_hash_table_contains(page->keys, subject))
        g_hash_table_insert(page->keys, (void *)subject, GUINT_TO_POINTER(g_hash_table_size(page->keys)));
    rl_append_number(page->out, GPOINTER_TO_UINT(g_hash_table_lookup(page->keys, subject)));
}

/* Returns the first link of a later row. */
static guint append_row_keys(RlHtmlPage *page, const GArray *links, guint first, size_t row)
{
    guint next = first;
    for (; next < links->len && g_array_index(links, RlRowLink, next).row == row; next++) {
        g_string_append(page->out, next == first ? " data-keys=\"" : " ");
        append_key(page, g_array_index(links, RlRowLink, next).subject);
    }
    g_string_append(page->out, next > first ? "\"" : "");
    return next;
}

/* Numbers are most cells, so it is the others that have a class. */
static void append_cell(GString *out, const RlCell *cell, const RlColumnLayout *column)
{
    g_string_append(out, column->numeric ? "<td" : "<td class=\"rl-words\"");
    if (!isnan(cell->value)) {
        g_string_append(out, " data-value=\"");
        rl_append_number(out, cell->value);
        g_string_append_c(out, '"');
    }
    if (cell->full && !g_str_equal(cell->full, cell->text))
        rl_html_attribute(out, "data-full", cell->full);
    g_string_append_c(out, '>');
    rl_html_text(out, cell->text);
    g_string_append(out, "</td>");
}

static void append_headings(GString *out, const RlTable *table, const GArray *columns)
{
    bool has_words = false;
    for (guint i = 0; i < columns->len; i++)
        has_words |= *rl_table_cell(table, 0, g_array_index(columns, RlColumnLayout, i).index)->text != '\0';
    g_string_append(out, has_words ? "<thead><tr>" : "<thead hidden><tr>");
    for (guint i = 0; i < columns->len; i++) {
        const RlColumnLayout *column = &g_array_index(columns, RlColumnLayout, i);
        g_string_append(out, column->numeric ? "<th scope=\"col\">" : "<th scope=\"col\" class=\"rl-words\">");
        rl_html_text(out, rl_table_cell(table, 0, column->index)->text);
        g_string_append(out, "</th>");
    }
    g_string_append(out, "</tr></thead>\n");
}

void rl_html_table(RlHtmlPage *page, const RlBlock *block)
{
    static const char *const openings[] = {[RL_TONE_PLAIN] = "<tr",
                                           [RL_TONE_STRONG] = "<tr class=\"rl-strong\"",
                                           [RL_TONE_FAINT] = "<tr class=\"rl-faint\"",
                                           [RL_TONE_WARNING] = "<tr class=\"rl-warning\""};
    GString *out = page->out;
    const RlTable *table = block->table;
    g_autoptr(GArray) columns = rl_table_layout(table, (RlTableRoom){0});
    g_string_append(out, "<section class=\"rl-table\">");
    if (block->text)
        rl_html_element(out, "h2", block->text);
    g_string_append(out, "<div class=\"rl-scroll\"><table>");
    append_headings(out, table, columns);
    g_string_append(out, "<tbody>\n");
    guint link = 0;
    const size_t rows = rl_table_rows(table) - 1;
    for (size_t row = 1; row <= MIN(rows, MOST_ROWS); row++) {
        g_string_append(out, openings[rl_table_cell(table, row, 0)->tone]);
        link = append_row_keys(page, table->links, link, row);
        g_string_append(out, row > ROWS_AT_FIRST ? " hidden>" : ">");
        for (guint i = 0; i < columns->len; i++) {
            const RlColumnLayout *column = &g_array_index(columns, RlColumnLayout, i);
            append_cell(out, rl_table_cell(table, row, column->index), column);
        }
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table></div>");
    if (rows > MOST_ROWS)
        g_string_append_printf(
            out, "<p class=\"rl-warning\">These are the first %d of %zu rows; --format csv gives all.</p>", MOST_ROWS,
            rows);
    if (rows > ROWS_AT_FIRST)
        g_string_append_printf(out, "<noscript><p>Without scripts, only the first %d rows show.</p></noscript>",
                               ROWS_AT_FIRST);
    g_string_append(out, "</section>\n");
}

static void append_length(GString *out, const char *before, double length)
{
    g_string_append(out, before);
    rl_append_number(out, round(10 * length) / 10);
}

/* Its title is a plain tooltip where scripts do not run. */
static void append_spot(RlHtmlPage *page, const RlPictureSpot *spot)
{
    GString *out = page->out;
    bool is_bar = spot->width + spot->height > 0;
    append_length(out, is_bar ? "<rect x=\"" : "<circle cx=\"", spot->x);
    append_length(out, is_bar ? "\" y=\"" : "\" cy=\"", spot->y);
    append_length(out, is_bar ? "\" width=\"" : "\" r=\"", is_bar ? spot->width : MARK_RADIUS);
    if (is_bar)
        append_length(out, "\" height=\"", spot->height);
    if (spot->subject) {
        g_string_append(out, "\" data-keys=\"");
        append_key(page, spot->subject);
    }
    g_string_append(out, "\">");
    rl_html_element(out, "title", spot->text);
    g_string_append(out, is_bar ? "</rect>\n" : "</circle>\n");
}

static void append_drawing(RlHtmlPage *page, const RlWebPicture *drawing, const char *class, const char *caption)
{
    GString *out = page->out;
    g_string_append_printf(out, "<svg class=\"%s\" role=\"img\"", class);
    rl_html_attribute(out, "aria-label", caption);
    append_length(out, " viewBox=\"0 0 ", drawing->width);
    append_length(out, " ", drawing->height);
    g_string_append_printf(out, "\"><g class=\"rl-ink\">%s</g>\n<g class=\"rl-spots\" fill=\"transparent\">\n",
                           drawing->markup);
    for (size_t i = 0; i < drawing->spot_count; i++)
        append_spot(page, &drawing->spots[i]);
    g_string_append(out, "</g></svg>\n");
}

/* A file is only named: the page loads nothing. */
void rl_html_figure(RlHtmlPage *page, const RlBlock *block)
{
    const RlPicture *picture = &block->picture;
    g_string_append(page->out, "<figure>");
    if (picture->wide.markup) {
        append_drawing(page, &picture->wide, "rl-wide", block->text);
        append_drawing(page, &picture->narrow, "rl-narrow", block->text);
    } else {
        rl_html_element(page->out, picture->text ? "pre" : "code", picture->text ? picture->text : picture->path);
    }
    rl_html_element(page->out, "figcaption", block->text);
    g_string_append(page->out, "</figure>\n");
}
