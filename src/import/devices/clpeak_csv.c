/* clpeak 2's CSV. */
#include "import/devices/clpeak.h"
#include "import/number.h"
#include "import/row.h"

#include <string.h>

enum {
    BACKEND,
    DEVICE,
    TEST,
    METRIC,
    UNIT,
    VALUE,
    COLUMN_COUNT
};
static const char *const titles[COLUMN_COUNT] = {"backend", "device", "test", "metric", "unit", "value"};

static bool is_header(const RlCsvRow *row)
{
    return rl_csv_row_find(row, RL_TITLES(titles[TEST])) >= 0 && rl_csv_row_find(row, RL_TITLES(titles[VALUE])) >= 0;
}

static bool read_text(RlImport *import, const char *text, GError **error)
{
    g_auto(RlCsvRow) row;
    rl_csv_row_init(&row);
    const char *end = text + strlen(text);
    RlTextLine line;
    char delimiter = 0;
    while (!delimiter && rl_line_take(&text, end, &line))
        delimiter = rl_csv_row_split_header(&row, line, is_header);
    int columns[COLUMN_COUNT];
    for (int i = 0; i < COLUMN_COUNT; i++)
        columns[i] = rl_csv_row_find(&row, RL_TITLES(titles[i]));
    while (rl_line_take(&text, end, &line)) {
        rl_csv_row_split(&row, line, delimiter);
        const double value = rl_number_plain(rl_csv_row_cell(&row, columns[VALUE]));
        if (value == 0 || !*rl_csv_row_cell(&row, columns[DEVICE]))
            continue;
        RlFacts *facts = rl_clpeak_device(import, rl_csv_row_cell(&row, columns[BACKEND]),
                                          rl_csv_row_cell(&row, columns[DEVICE]), error);
        if (!facts)
            return false;
        rl_clpeak_result(facts, rl_csv_row_cell(&row, columns[TEST]), rl_csv_row_cell(&row, columns[METRIC]),
                         rl_csv_row_cell(&row, columns[UNIT]), value);
    }
    return true;
}

const RlDeviceFormat rl_format_clpeak_csv = {"clpeak", "format_version\\W{1,3}backend\\W{1,3}platform", read_text};
