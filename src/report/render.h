/* A report's parts, for the renderers of this folder alone. */
#pragma once

#include "report/table.h"

typedef struct {
    const char *text;  /* valid UTF-8, with control characters spelt out; "" if blank */
    const char *typed; /* valid UTF-8 that keeps its line breaks and tabs, for csv */
    double value;      /* NAN unless numeric */
    RlDimension dimension;
    RlTone tone; /* of the row, in its first cell */
} RlCell;

struct RlTable {
    GStringChunk *strings;
    GArray *cells; /* RlCell; the first row holds the headings */
    size_t columns;
    bool is_csv; /* so quantities need no text */
};

typedef struct {
    const char *text; /* or a table's title, which may be NULL */
    RlTable *table;
    RlTone tone;
    bool is_item;
} RlBlock;

/* A column that has something to show. Widths count the columns of a terminal. */
typedef struct {
    size_t index;
    bool numeric;
    int natural; /* of its widest cell or heading */
    int least;   /* to which wrapping may narrow it */
    int width;
} RlColumn;

static inline size_t rl_table_rows(const RlTable *table)
{
    return table->cells->len / table->columns;
}

static inline const RlCell *rl_table_cell(const RlTable *table, size_t row, size_t column)
{
    return &g_array_index(table->cells, RlCell, row * table->columns + column);
}

int rl_text_width(const char *text);

/* The RlColumn of a table, the widest narrowed until all fit `width` with `gap` between them. 0 sets no limit. */
GArray *rl_table_layout(const RlTable *table, int width, int gap);

/* `previous` is NULL for the first block. */
typedef void RlRenderer(const RlBlock *block, const RlBlock *previous, RlStyle style, GString *out);
RlRenderer rl_render_text, rl_render_csv, rl_render_markdown, rl_render_latex;
