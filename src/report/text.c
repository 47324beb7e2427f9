/* Reports for a terminal, and the layout of columns that the other formats share. */
#include "report/render.h"

#include <math.h>
#include <string.h>

enum {
    GAP = 2,
    INDENT = 2,
    LONGEST_UNBROKEN = 16, /* a longer word may be split */
};

static int letter_width(const char *at)
{
    if (g_ascii_isprint(*at))
        return 1;
    gunichar letter = g_utf8_get_char(at);
    return g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
}

static int span_width(const char *start, const char *end)
{
    int width = 0;
    for (const char *at = start; at < end; at = g_utf8_next_char(at))
        width += letter_width(at);
    return width;
}

int rl_text_width(const char *text)
{
    return span_width(text, text + strlen(text));
}

static int widest_word(const char *text)
{
    int widest = 0;
    while (*text) {
        const char *end = strchrnul(text, ' ');
        widest = MAX(widest, span_width(text, end));
        text = end + (*end != 0);
    }
    return MIN(widest, LONGEST_UNBROKEN);
}

static bool measure_column(const RlTable *table, RlColumn *column)
{
    bool filled = false;
    for (size_t row = 0; row < rl_table_rows(table); row++) {
        const RlCell *cell = rl_table_cell(table, row, column->index);
        int width = rl_text_width(cell->text);
        filled |= row > 0 && width > 0;
        column->numeric |= !isnan(cell->value);
        column->natural = MAX(column->natural, width);
        if (width > column->least)
            column->least = isnan(cell->value) ? MAX(column->least, widest_word(cell->text)) : width;
    }
    column->width = column->natural;
    return filled;
}

GArray *rl_table_layout(const RlTable *table, int width, int gap)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(RlColumn));
    gint64 total = -gap, least = -gap;
    for (size_t index = 0; index < table->columns; index++) {
        RlColumn column = {.index = index};
        if (!measure_column(table, &column))
            continue;
        if (width > 0)
            column.width = MAX(column.least, MIN(column.natural, width));
        total += column.width + gap;
        least += column.least + gap;
        g_array_append_val(columns, column);
    }
    for (; width > 0 && total > MAX(width, least); total--) {
        RlColumn *widest = NULL;
        for (guint i = 0; i < columns->len; i++) {
            RlColumn *column = &g_array_index(columns, RlColumn, i);
            if (column->width > column->least && (!widest || column->width > widest->width))
                widest = column;
        }
        g_assert(widest);
        widest->width--;
    }
    return columns;
}

/* The end of the longest start of `text` that fits `width`, at a space where there is one. */
static const char *line_end(const char *text, int width)
{
    const char *space = NULL, *at = text;
    for (int used = 0; *at; at = g_utf8_next_char(at)) {
        if (*at == ' ' && at > text)
            space = at;
        used += letter_width(at);
        if (used > width && at > text)
            return space ? space : at;
    }
    return at;
}

static void pad(GString *out, int count)
{
    for (; count > 0; count--)
        g_string_append_c(out, ' ');
}

static void begin_line(GString *out, RlTone tone, RlStyle style)
{
    static const char *const codes[] = {"", "\033[1m", "\033[2m", "\033[33m"};
    if (style.color)
        g_string_append(out, codes[tone]);
}

static void end_line(GString *out, RlTone tone, RlStyle style)
{
    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append(out, style.color && tone != RL_TONE_PLAIN ? "\033[0m\n" : "\n");
}

static void append_paragraph(GString *out, const char *bullet, const char *text, RlTone tone, RlStyle style)
{
    int indent = (int)strlen(bullet);
    for (const char *at = text; *at;) {
        const char *end = line_end(at, style.width > 0 ? style.width - indent : G_MAXINT);
        begin_line(out, tone, style);
        g_string_append_printf(out, "%*s%.*s", indent, at == text ? bullet : "", (int)(end - at), at);
        end_line(out, tone, style);
        at = end + (*end == ' ');
    }
}

/* `rest` is scratch space for what each cell has left to show. */
static void append_row(GString *out, const RlTable *table, size_t row, const GArray *columns, const char **rest,
                       RlStyle style)
{
    RlTone tone = row == 0 ? RL_TONE_FAINT : rl_table_cell(table, row, 0)->tone;
    bool more = row > 0;
    for (guint i = 0; i < columns->len; i++) {
        rest[i] = rl_table_cell(table, row, g_array_index(columns, RlColumn, i).index)->text;
        more |= *rest[i] != 0;
    }
    while (more) {
        more = false;
        begin_line(out, tone, style);
        for (guint i = 0; i < columns->len; i++) {
            const RlColumn *column = &g_array_index(columns, RlColumn, i);
            const char *end = line_end(rest[i], column->width);
            int spare = column->width - span_width(rest[i], end);
            pad(out, (i == 0 ? INDENT : GAP) + (column->numeric ? spare : 0));
            g_string_append_len(out, rest[i], end - rest[i]);
            pad(out, column->numeric ? 0 : spare);
            rest[i] = end + (*end == ' ');
            more |= *rest[i] != 0;
        }
        end_line(out, tone, style);
    }
}

void rl_render_text(const RlBlock *block, const RlBlock *previous, RlStyle style, GString *out)
{
    if (previous && (!block->is_item || previous->table))
        g_string_append_c(out, '\n');
    if (block->text)
        append_paragraph(out, block->is_item ? "  - " : "", block->text, block->tone, style);
    if (!block->table)
        return;
    g_autoptr(GArray) columns = rl_table_layout(block->table, MAX(style.width - INDENT, 0), GAP);
    g_autofree const char **rest = g_new(const char *, columns->len + 1);
    for (size_t row = 0; row < rl_table_rows(block->table); row++)
        append_row(out, block->table, row, columns, rest, style);
}
