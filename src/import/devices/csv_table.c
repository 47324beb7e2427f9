#include "import/devices/csv_table.h"

#include <string.h>

void rl_csv_table_init(RlCsvTable *table, const char *text)
{
    *table = (RlCsvTable){.at = text, .end = text + strlen(text)};
    rl_csv_row_init(&table->header);
    rl_csv_row_init(&table->row);
    RlTextLine line;
    if (!rl_line_take(&table->at, table->end, &line))
        return;
    table->delimiter = memchr(line.text, ';', line.length) ? ';' : ',';
    rl_csv_row_split(&table->header, line, table->delimiter);
}

void rl_csv_table_clear(RlCsvTable *table)
{
    rl_csv_row_clear(&table->header);
    rl_csv_row_clear(&table->row);
}

bool rl_csv_table_next(RlCsvTable *table)
{
    for (RlTextLine line; rl_line_take(&table->at, table->end, &line);) {
        rl_csv_row_split(&table->row, line, table->delimiter);
        if (rl_csv_row_count(&table->row) > 0)
            return rl_csv_row_count(&table->row) == rl_csv_row_count(&table->header);
    }
    return false;
}
