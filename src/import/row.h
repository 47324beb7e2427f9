/* One line of a CSV file, split into cells. Lines are split one by one, since a program's own output lies among them.
 */
#pragma once

#include "core/source.h"

typedef struct {
    GString *text;  /* the cells, each ending in a zero */
    GArray *starts; /* guint: of each cell in `text` */
    bool unclosed;  /* the line ends inside quotes */
} RlCsvRow;

void rl_csv_row_init(RlCsvRow *row);
void rl_csv_row_clear(RlCsvRow *row);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlCsvRow, rl_csv_row_clear)

void rl_csv_row_split(RlCsvRow *row, RlTextLine line, char delimiter);

/* As rl_csv_row_split() for a line of `source`, taking further lines while a quote is open. */
bool rl_csv_row_read(RlCsvRow *row, RlSource *source, RlTextLine line, char delimiter, GError **error);

static inline int rl_csv_row_count(const RlCsvRow *row)
{
    return (int)row->starts->len;
}

/* "" for a column that the row lacks, -1 among them. */
static inline const char *rl_csv_row_cell(const RlCsvRow *row, int column)
{
    return column >= 0 && column < rl_csv_row_count(row) ? row->text->str + g_array_index(row->starts, guint, column)
                                                         : "";
}

/* Whether two titles agree in their letters and digits, whatever their case. */
bool rl_title_equal(const char *a, const char *b);

#define RL_TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The first column with one of the titles, in the order of `titles`, which ends in NULL; or -1. */
int rl_csv_row_find(const RlCsvRow *row, const char *const *titles);

/* Splits `line` at commas, semicolons, tabs or bars, and returns the first under which it `is_header`, or 0. */
char rl_csv_row_split_header(RlCsvRow *row, RlTextLine line, bool (*is_header)(const RlCsvRow *row));

/* A copy with plain spaces for its no-break ones. */
char *rl_without_hard_spaces(RlTextLine line);
