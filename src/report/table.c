#include "core/escape.h"
#include "report/render.h"

#include <math.h>
#include <string.h>

const char *const rl_format_names[] = {"text", "json", "csv", "markdown", "latex", NULL};

struct RlReport {
    RlStyle style;
    GStringChunk *strings;
    GArray *blocks; /* RlBlock */
};

static void clear_block(void *data)
{
    RlBlock *block = data;
    if (block->table)
        g_array_unref(block->table->cells);
    g_free(block->table);
}

RlReport *rl_report_new(RlStyle style)
{
    RlReport *report = g_new(RlReport, 1);
    *report = (RlReport){style, g_string_chunk_new(4096), g_array_new(FALSE, FALSE, sizeof(RlBlock))};
    g_array_set_clear_func(report->blocks, clear_block);
    return report;
}

void rl_report_free(RlReport *report)
{
    g_array_unref(report->blocks);
    g_string_chunk_free(report->strings);
    g_free(report);
}

RlFormat rl_report_format(const RlReport *report)
{
    return report->style.format;
}

/* Keeps `text` as valid UTF-8, spelling out the control characters that are not in `allowed`. */
static const char *keep(GStringChunk *strings, const char *text, const char *allowed)
{
    const char *unusual = text;
    while (g_ascii_isprint(*unusual))
        unusual++;
    if (!*unusual)
        return g_string_chunk_insert(strings, text);
    g_autofree char *visible = rl_escape_controls(text, allowed);
    return g_string_chunk_insert(strings, visible);
}

G_GNUC_PRINTF(3, 0) static void add_sentence(RlReport *report, RlBlock block, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    block.text = keep(report->strings, text, "");
    g_array_append_val(report->blocks, block);
}

void rl_report_say(RlReport *report, RlTone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_sentence(report, (RlBlock){.tone = tone}, format, arguments);
    va_end(arguments);
}

void rl_report_item(RlReport *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_sentence(report, (RlBlock){.is_item = true}, format, arguments);
    va_end(arguments);
}

RlTable *rl_report_table(RlReport *report, const char *title)
{
    RlBlock block = {.text = title ? keep(report->strings, title, "") : NULL, .table = g_new(RlTable, 1)};
    *block.table = (RlTable){.strings = report->strings,
                             .is_csv = report->style.format == RL_FORMAT_CSV,
                             .cells = g_array_new(FALSE, FALSE, sizeof(RlCell))};
    g_array_append_val(report->blocks, block);
    return block.table;
}

static void add_cell(RlTable *table, const char *text, double value, RlDimension dimension)
{
    RlCell cell = {.text = keep(table->strings, text, ""), .value = value, .dimension = dimension};
    cell.typed = strpbrk(text, "\n\t") ? keep(table->strings, text, "\n\t") : cell.text;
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

void rl_table_text(RlTable *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_cell(table, text, NAN, RL_NUMBER);
}

void rl_table_blank(RlTable *table)
{
    add_cell(table, "", NAN, RL_NUMBER);
}

void rl_table_quantity(RlTable *table, double value, RlDimension dimension)
{
    add_number(table, isfinite(value) && !table->is_csv ? rl_format(value, dimension).text : "", value, dimension);
}

void rl_table_known(RlTable *table, double value, RlDimension dimension)
{
    rl_table_quantity(table, value == 0 ? NAN : value, dimension);
}

void rl_table_percent(RlTable *table, double share)
{
    add_number(table, rl_format_percent(share).text, share, RL_NUMBER);
}

void rl_table_factor(RlTable *table, double factor)
{
    rl_table_number(table, factor, RL_NUMBER, "%sx", rl_format_factor(factor).text);
}

void rl_table_number(RlTable *table, double value, RlDimension dimension, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_number(table, text, value, dimension);
}

void rl_table_tone(RlTable *table, RlTone tone)
{
    size_t row = (table->cells->len - 1) / table->columns;
    g_array_index(table->cells, RlCell, row * table->columns).tone = tone;
}

void rl_report_render(const RlReport *report, GString *out)
{
    static RlRenderer *const renderers[] = {
        [RL_FORMAT_TEXT] = rl_render_text,         [RL_FORMAT_JSON] = rl_render_text,   [RL_FORMAT_CSV] = rl_render_csv,
        [RL_FORMAT_MARKDOWN] = rl_render_markdown, [RL_FORMAT_LATEX] = rl_render_latex,
    };
    const RlBlock *previous = NULL;
    for (guint i = 0; i < report->blocks->len; i++) {
        const RlBlock *block = &g_array_index(report->blocks, RlBlock, i);
        if (block->table ? block->table->cells->len == block->table->columns : report->style.format == RL_FORMAT_CSV)
            continue;
        g_assert(!block->table || block->table->cells->len % block->table->columns == 0);
        renderers[report->style.format](block, previous, report->style, out);
        previous = block;
    }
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
