/* A table of a report. Add every column, then the cells, row by row. */
#pragma once

#include "core/quantity.h"

typedef enum {
    RL_TONE_PLAIN,
    RL_TONE_STRONG,
    RL_TONE_FAINT,
    RL_TONE_WARNING,
} RlTone;

typedef struct {
    const char *text; /* valid UTF-8, with control characters escaped; "" if blank */
    const char *raw;  /* the same, but with its line breaks and tabs */
    const char *full; /* what `text` is short for; in a heading, a wider heading over it; or NULL */
    double value;     /* NAN unless numeric */
    RlDimension dimension;
    RlTone tone;      /* of the row, in its first cell */
    bool is_optional; /* of the column, in its heading */
} RlCell;

typedef struct {
    size_t row;
    const void *subject;
} RlRowLink;

typedef struct {
    GStringChunk *strings; /* borrowed */
    GArray *cells;         /* RlCell; the first row holds the headings */
    GArray *links;         /* RlRowLink, by row */
    size_t columns;
    bool is_records; /* its quantities are only read as numbers, so they get no text */
} RlTable;

/* For the document; others call rl_report_table(). */
RlTable *rl_table_new(GStringChunk *strings, bool is_records);
void rl_table_free(RlTable *table);

/* Stores `text` as valid UTF-8, escaping the control characters that are not in `allowed`. */
const char *rl_store_escaped(GStringChunk *strings, const char *text, const char *allowed);

/* With the row of headings. */
static inline size_t rl_table_rows(const RlTable *table)
{
    return table->cells->len / table->columns;
}

static inline const RlCell *rl_table_cell(const RlTable *table, size_t row, size_t column)
{
    return &g_array_index(table->cells, RlCell, row * table->columns + column);
}

void rl_table_column(RlTable *table, const char *heading);
void rl_table_columns(RlTable *table, const char *first_heading, ...) G_GNUC_NULL_TERMINATED;

/* A column that a format with little room leaves out. */
void rl_table_optional_column(RlTable *table, const char *heading);

void rl_table_text(RlTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rl_table_blank(RlTable *table);

/* Shown as rl_format() has it; the second is blank for 0, an unknown figure. NAN is blank in every numeric cell. */
void rl_table_quantity(RlTable *table, double value, RlDimension dimension);
void rl_table_known(RlTable *table, double value, RlDimension dimension);

/* A whole number, with all its digits. */
void rl_table_count(RlTable *table, double count);

/* 0.25 is shown as "25%", or as the difference "+25%"; a factor of 13.04 as "13.0x". */
void rl_table_percent(RlTable *table, double share);
void rl_table_difference(RlTable *table, double share);
void rl_table_factor(RlTable *table, double factor);

/* A number with text of its own for readers. */
void rl_table_number(RlTable *table, double value, RlDimension dimension, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Sets the tone of the row that the last cell is in. */
void rl_table_tone(RlTable *table, RlTone tone);

/* Gives the text that the last cell shortens, for a format that can reveal it. After a column, it gives the heading
 * that LaTeX sets over all the neighbours that share it. */
void rl_table_full_text(RlTable *table, const char *text);

/* Says that the row of the last cell stands for an RlStep or an RlCase, or for one more. On a web page, the rows and
 * the charts' marks that share one light each other. */
void rl_table_link(RlTable *table, const void *subject);

/* As the cells show them, for sentences. The factor comes without its "x". */
RlText rl_format_percent(double share);
RlText rl_format_factor(double factor);
