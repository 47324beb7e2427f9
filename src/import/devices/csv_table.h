/* A small CSV table within a report: a line of titles, and the rows under it that have as many cells. */
#pragma once

#include "import/row.h"

typedef struct {
    RlCsvRow header, row;
    const char *at, *end;
    char delimiter;
} RlCsvTable;

/* `text` starts with the titles, and must outlive the table. */
void rl_csv_table_init(RlCsvTable *table, const char *text);
void rl_csv_table_clear(RlCsvTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RlCsvTable, rl_csv_table_clear)

/* Reads the next row into `row`. False past the last. */
bool rl_csv_table_next(RlCsvTable *table);
