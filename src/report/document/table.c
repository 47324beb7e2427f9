#include "report/document/table.h"
#include "core/escape.h"

#include <math.h>
#include <string.h>

const char *rl_store_escaped(GStringChunk *strings, const char *text, const char *allowed)
{
    const char *unusual = text;
    while (g_ascii_isprint(*unusual))
        unusual++;
    if (!*unusual)
        return g_string_chunk_insert(strings, text);
    g_autofree char *visible = rl_escape_controls(text, allowed);
    return g_string_chunk_insert(strings, visible);
}

RlTable *rl_table_new(GStringChunk *strings, bool is_records)
{
    RlTable *table = g_new(RlTable, 1);
    *table = (RlTable){strings, g_array_new(FALSE, FALSE, sizeof(RlCell)), g_array_new(FALSE, FALSE, sizeof(RlRowLink)),
                       .is_records = is_records};
    return table;
}

void rl_table_free(RlTable *table)
{
    g_array_unref(table->cells);
    g_array_unref(table->links);
    g_free(table);
}

static void add_cell(RlTable *table, const char *text, double value, RlDimension dimension)
{
    RlCell cell = {.text = rl_store_escaped(table->strings, text, ""), .value = value, .dimension = dimension};
    cell.raw = strpbrk(text, "\n\t") ? rl_store_escaped(table->strings, text, "\n\t") : cell.text;
    g_array_append_val(table->cells, cell);
}

static void add_number(RlTable *table, const char *text, double value, RlDimension dimension)
{
    add_cell(table, isfinite(value) ? text : "", isfinite(value) ? value : NAN, dimension);
}

void rl_table_column(RlTable *table, const char *heading)
{
    g_assert(table->cells->len == table->columns);
    add_cell(table, heading, NAN, RL_NUMBER);
    table->columns++;
}

void rl_table_columns(RlTable *table, const char *first_heading, ...)
{
    va_list headings;
    va_start(headings, first_heading);
    for (const char *heading = first_heading; heading; heading = va_arg(headings, const char *))
        rl_table_column(table, heading);
    va_end(headings);
}

void rl_table_optional_column(RlTable *table, const char *heading)
{
    rl_table_column(table, heading);
    g_array_index(table->cells, RlCell, table->columns - 1).is_optional = true;
}

/* Most cells are one string, for which printf would be much of a large table's cost. */
G_GNUC_PRINTF(4, 0)
static void add_formatted(RlTable *table, double value, RlDimension dimension, const char *format, va_list arguments)
{
    g_autofree char *text = strcmp(format, "%s") == 0 ? NULL : g_strdup_vprintf(format, arguments);
    add_cell(table, text ? text : va_arg(arguments, const char *), value, dimension);
}

void rl_table_text(RlTable *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(table, NAN, RL_NUMBER, format, arguments);
    va_end(arguments);
}

void rl_table_blank(RlTable *table)
{
    add_cell(table, "", NAN, RL_NUMBER);
}

void rl_table_quantity(RlTable *table, double value, RlDimension dimension)
{
    add_number(table, isfinite(value) && !table->is_records ? rl_format(value, dimension).text : "", value, dimension);
}

void rl_table_known(RlTable *table, double value, RlDimension dimension)
{
    rl_table_quantity(table, value == 0 ? NAN : value, dimension);
}

void rl_table_count(RlTable *table, double count)
{
    rl_table_number(table, count, RL_NUMBER, "%.0f", count);
}

void rl_table_percent(RlTable *table, double share)
{
    add_number(table, rl_format_percent(share).text, share, RL_NUMBER);
}

void rl_table_difference(RlTable *table, double share)
{
    rl_table_number(table, share, RL_NUMBER, "%s%s", share > 0 ? "+" : "",
                    isfinite(share) ? rl_format_percent(share).text : "");
}

void rl_table_factor(RlTable *table, double factor)
{
    rl_table_number(table, factor, RL_NUMBER, "%sx", rl_format_factor(factor).text);
}

void rl_table_number(RlTable *table, double value, RlDimension dimension, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (isfinite(value))
        add_formatted(table, value, dimension, format, arguments);
    else
        rl_table_blank(table);
    va_end(arguments);
}

void rl_table_tone(RlTable *table, RlTone tone)
{
    size_t row = (table->cells->len - 1) / table->columns;
    g_array_index(table->cells, RlCell, row * table->columns).tone = tone;
}

void rl_table_full_text(RlTable *table, const char *text)
{
    g_array_index(table->cells, RlCell, table->cells->len - 1).full = rl_store_escaped(table->strings, text, "");
}

void rl_table_link(RlTable *table, const void *subject)
{
    g_array_append_vals(table->links, &(RlRowLink){(table->cells->len - 1) / table->columns, subject}, 1);
}

RlText rl_format_percent(double share)
{
    RlText result;
    double size = fabs(share);
    if (size >= 1e5 || size < 0.001)
        g_snprintf(result.text, sizeof result.text, "%.1g%%", size < 1e-6 ? 0 : 100 * share);
    else
        g_snprintf(result.text, sizeof result.text, "%.*f%%", size < 0.0995, 100 * share);
    return result;
}

RlText rl_format_factor(double factor)
{
    RlText result;
    if (factor >= 1e7 || factor < 0.095)
        g_snprintf(result.text, sizeof result.text, "%.2g", factor);
    else
        g_snprintf(result.text, sizeof result.text, "%.*f", factor < 9.995 ? 2 : factor < 99.95 ? 1 : 0, factor);
    return result;
}
