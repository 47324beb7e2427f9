/* A report: sentences and tables, built once and rendered in any format but JSON, for which see report/json.h.
 * Pass text as it is, a user's included: each format escapes what it must. */
#pragma once

#include "core/quantity.h"

typedef enum {
    RL_FORMAT_TEXT,
    RL_FORMAT_JSON,
    RL_FORMAT_CSV, /* the tables alone, with plain base-SI numbers. Build one flat table for it */
    RL_FORMAT_MARKDOWN,
    RL_FORMAT_LATEX, /* booktabs tables, narrowed to a column of a paper; sentences become comments */
} RlFormat;

extern const char *const rl_format_names[];

typedef struct {
    RlFormat format;
    bool color;
    int width; /* at which text wraps, or 0 */
} RlStyle;

typedef enum {
    RL_TONE_PLAIN,
    RL_TONE_STRONG,
    RL_TONE_FAINT,
    RL_TONE_WARNING,
} RlTone;

typedef struct RlReport RlReport;
typedef struct RlTable RlTable;

RlReport *rl_report_new(RlStyle style);
void rl_report_free(RlReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlReport, rl_report_free)

RlFormat rl_report_format(const RlReport *report);

/* A paragraph. The answer comes first, as RL_TONE_STRONG. */
void rl_report_say(RlReport *report, RlTone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* An item of a list, which follows the paragraph before it without a gap. */
void rl_report_item(RlReport *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A table that the report owns. `title` may be NULL. Add every column, then the cells, row by row.
 * A table without cells is left out, and so, except in csv, is a column whose cells are all blank. */
RlTable *rl_report_table(RlReport *report, const char *title);

/* In csv a heading gains its cells' unit, where they share one: "time (s)". */
void rl_table_column(RlTable *table, const char *heading);
void rl_table_columns(RlTable *table, const char *first_heading, ...) G_GNUC_NULL_TERMINATED;

void rl_table_text(RlTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rl_table_blank(RlTable *table);

/* Shown as rl_format() has it; the second is blank for 0, an unknown figure. NAN is blank in every numeric cell. */
void rl_table_quantity(RlTable *table, double value, RlDimension dimension);
void rl_table_known(RlTable *table, double value, RlDimension dimension);

/* 0.25 is shown as "25%"; a factor of 13.04 as "13.0x". */
void rl_table_percent(RlTable *table, double share);
void rl_table_factor(RlTable *table, double factor);

/* `value` in csv, and the formatted text elsewhere. */
void rl_table_number(RlTable *table, double value, RlDimension dimension, const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Sets the tone of the row that the last cell is in. */
void rl_table_tone(RlTable *table, RlTone tone);

void rl_report_render(const RlReport *report, GString *out);

/* As the cells show them, for sentences. The factor comes without its "x". */
RlText rl_format_percent(double share);
RlText rl_format_factor(double factor);
