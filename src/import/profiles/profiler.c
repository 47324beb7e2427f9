#include "import/profiles/profiler.h"

#include "import/profiles/cell.h"

#include <math.h>
#include <string.h>

enum {
    SURVEYED_BYTES = 1 << 20,
    MOST_RUNS = 1024
};

typedef struct {
    int column;
    RlCellRule *rule;
    char unit[32];
} MetricColumn;

typedef struct {
    const RlProfiler *profiler;
    RlImport *import;
    RlSource *source;
    RlCellReader reader;
    RlCsvRow row;
    char delimiter; /* 0 outside a table */
    bool is_quoted; /* its header starts with a quote */
    bool skipping, in_other_table;
    guint number;     /* of this table, among all of the import */
    GString *command; /* of the run, where the log says */

    GString *header; /* its cells, as RlCsvRow holds them */
    int columns[RL_COLUMN_COUNT];
    int width, needed;      /* columns in the header, and up to the last that matters */
    GArray *metric_columns; /* MetricColumn */
    bool awaits_units;
    double seconds;   /* of its rows so far */
    GHashTable *runs; /* of this kind of table, by the device column */

    RlProfiledRun *run; /* of the launch being read, or NULL */
    RlProfiledLaunch launch;
    GString *name, *key, *next_key;
} Table;

static void clear_table(Table *table)
{
    rl_cell_reader_clear(&table->reader);
    rl_csv_row_clear(&table->row);
    g_array_unref(table->metric_columns);
    g_hash_table_unref(table->runs);
    GString *texts[] = {table->command, table->header, table->name, table->key, table->next_key};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_free(texts[i], TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, clear_table)

static bool has_metric_rows(const Table *table)
{
    return table->columns[RL_COLUMN_METRIC] >= 0 && table->columns[RL_COLUMN_VALUE] >= 0;
}

static bool is_header(const Table *table)
{
    return !g_ascii_isdigit(*rl_csv_row_cell(&table->row, 0)) && table->profiler->is_header(&table->row);
}

static bool is_other_header(const Table *table)
{
    return table->profiler->is_other_header && !g_ascii_isdigit(*rl_csv_row_cell(&table->row, 0)) &&
           rl_csv_row_count(&table->row) > 1 && table->profiler->is_other_header(&table->row);
}

/* Learns from the table's first rows how it writes numbers. */
static void survey(Table *table)
{
    size_t length;
    const char *at = rl_source_ahead(table->source, &length), *end = at + MIN(length, SURVEYED_BYTES);
    for (RlTextLine line; rl_line_take(&at, end, &line);) {
        rl_csv_row_split(&table->row, line, table->delimiter);
        if (is_header(table) || is_other_header(table))
            return;
        rl_number_survey(&table->reader.style, rl_csv_row_cell(&table->row, table->columns[RL_COLUMN_VALUE]));
        for (guint i = 0; i < table->metric_columns->len; i++) {
            const int column = g_array_index(table->metric_columns, MetricColumn, i).column;
            rl_number_survey(&table->reader.style, rl_csv_row_cell(&table->row, column));
        }
    }
}

/* A title may carry its unit: "Duration [usecond]". */
static void add_metric_column(Table *table, int column)
{
    g_autofree char *title = g_strdup(rl_csv_row_cell(&table->row, column));
    MetricColumn added = {.column = column};
    char *unit = strpbrk(title, table->profiler->has_units_in_parentheses ? "[(" : "[");
    if (unit) {
        *unit++ = '\0';
        g_strlcpy(added.unit, unit, MIN(strcspn(unit, "])") + 1, sizeof added.unit));
        if (g_str_has_suffix(added.unit, "Bps") || g_str_has_suffix(added.unit, "BPS"))
            memcpy(added.unit + strlen(added.unit) - strlen("ps"), "/s", strlen("/s"));
    }
    added.rule = rl_cell_rule(&table->reader, g_strstrip(title));
    if (added.rule) {
        g_array_append_val(table->metric_columns, added);
        table->needed = MAX(table->needed, column + 1);
    }
}

/* People add one to a summary in a spreadsheet. A kernel may have that name too, but hardly that time. */
static bool is_total_row(const Table *table, double seconds)
{
    return table->columns[RL_COLUMN_LAUNCHES] >= 0 && fabs(seconds - table->seconds) < 1e-4 * seconds &&
           rl_regex_matches(table->import->regexes, "\\A(?:(?:grand )?total|sum):?\\z", table->launch.name);
}

static bool finish_launch(Table *table, GError **error)
{
    RlProfiledRun *run = g_steal_pointer(&table->run);
    const double seconds = table->launch.count * table->launch.metrics.at[RL_METRIC_SECONDS];
    if (!run || is_total_row(table, seconds))
        return true;
    table->seconds += seconds;
    if (table->profiler->finish)
        table->profiler->finish(&table->launch.metrics);
    return rl_profiled_run_add(run, &table->launch, error);
}

/* The rows after a repeated header may be on another clock. */
static void forget_span(G_GNUC_UNUSED void *device, void *run, G_GNUC_UNUSED void *data)
{
    g_clear_pointer(&((RlProfiledRun *)run)->span, rl_span_free);
}

static bool start_table(Table *table, GError **error)
{
    if (!finish_launch(table, error))
        return false;
    table->awaits_units = !table->profiler->implied_units;
    table->in_other_table = false;
    table->seconds = 0;
    if (g_string_equal(table->header, table->row.text)) {
        g_hash_table_foreach(table->runs, forget_span, NULL);
        return true;
    }
    g_string_append_len(g_string_truncate(table->header, 0), table->row.text->str, (gssize)table->row.text->len);
    g_hash_table_remove_all(table->runs);
    table->number = table->import->runs->len;
    g_array_set_size(table->metric_columns, 0);
    table->width = rl_csv_row_count(&table->row);
    for (RlProfilerColumn column = 0; column < RL_COLUMN_COUNT; column++)
        table->columns[column] = rl_csv_row_find(&table->row, table->profiler->titles[column]);
    if (table->columns[RL_COLUMN_METRIC] >= 0 && !has_metric_rows(table))
        return rl_source_fail(table->source, error, "the table names metrics, and has no column '%s'",
                              table->profiler->titles[RL_COLUMN_VALUE][0]);
    if (!has_metric_rows(table))
        table->columns[RL_COLUMN_VALUE] = -1;
    table->needed =
        MAX(MAX(table->columns[RL_COLUMN_KERNEL], table->columns[RL_COLUMN_END]), table->columns[RL_COLUMN_VALUE]) + 1;
    for (int column = 0; column < table->width; column++)
        if (column != table->columns[RL_COLUMN_GRID] && column != table->columns[RL_COLUMN_BLOCK])
            add_metric_column(table, column);
    table->reader.style = (RlNumberStyle){0};
    survey(table);
    return true;
}

static char *copy_text(const char *cell)
{
    return *cell ? g_utf8_make_valid(cell, -1) : NULL;
}

static RlProfiledRun *find_run(Table *table, const RlCells cells)
{
    RlProfiledRun *run = g_hash_table_lookup(table->runs, cells[RL_COLUMN_DEVICE]);
    if (run || table->import->runs->len >= MOST_RUNS)
        return run;
    run = rl_profiled_run_new(table->profiler, rl_source_name(table->source));
    run->program = copy_text(cells[RL_COLUMN_PROGRAM]);
    run->table = table->number;
    g_free(run->device);
    run->device = g_strdup(cells[RL_COLUMN_DEVICE]);
    /* The device column holds an index, "Agent 2", "Tesla K20c (0)" or a name. */
    run->gpu = copy_text(cells[RL_COLUMN_GPU_NAME]);
    if (!run->gpu && g_ascii_isalpha(*run->device) && !g_str_has_prefix(run->device, "Agent"))
        run->gpu = copy_text(cells[RL_COLUMN_DEVICE]);
    char *index = run->gpu ? strrchr(run->gpu, '(') : NULL;
    if (index && index > run->gpu && g_ascii_isdigit(index[1]))
        index[-(index[-1] == ' ')] = '\0';
    g_ptr_array_add(table->import->runs, run);
    g_hash_table_insert(table->runs, g_strdup(cells[RL_COLUMN_DEVICE]), run);
    return run;
}

static bool continues_launch(Table *table, const RlCells cells)
{
    GString *key = g_string_truncate(table->next_key, 0);
    for (RlProfilerColumn column = 0; column <= RL_COLUMN_BLOCK; column++)
        g_string_append_len(key, cells[column], (gssize)strlen(cells[column]) + 1);
    table->next_key = table->key;
    table->key = key;
    return table->run && key->len == table->next_key->len && memcmp(key->str, table->next_key->str, key->len) == 0;
}

static bool read_metric_columns(Table *table, GError **error)
{
    for (guint i = 0; table->launch.meaning == RL_ROW_ACTIVITY && i < table->metric_columns->len; i++) {
        const MetricColumn *column = &g_array_index(table->metric_columns, MetricColumn, i);
        const char *cell = rl_csv_row_cell(&table->row, column->column);
        if (!rl_cell_read(&table->reader, column->rule, cell, column->unit, &table->launch, error))
            return false;
    }
    return true;
}

static bool start_launch(Table *table, const RlCells cells, GError **error)
{
    if (!finish_launch(table, error))
        return false;
    table->launch = (RlProfiledLaunch){0};
    g_string_assign(table->name, cells[RL_COLUMN_KERNEL]);
    if (table->profiler->classify)
        table->profiler->classify(cells, &table->launch, table->name);
    table->launch.name = table->name->str;
    table->run = find_run(table, cells);
    if (!table->run)
        return rl_source_fail(table->source, error, "more than the limit of %d tables and GPUs", MOST_RUNS);
    if (table->columns[RL_COLUMN_LAUNCHES] >= 0 && !*cells[RL_COLUMN_LAUNCHES] &&
        table->launch.meaning == RL_ROW_ACTIVITY)
        return rl_source_fail(table->source, error, "the number of launches is missing");
    return rl_cell_read_launch(&table->reader, cells, &table->launch, error) && read_metric_columns(table, error);
}

static void read_units(Table *table)
{
    g_strlcpy(table->reader.start_unit, rl_csv_row_cell(&table->row, table->columns[RL_COLUMN_ROUNDED_START]),
              sizeof table->reader.start_unit);
    for (guint i = 0; i < table->metric_columns->len; i++) {
        MetricColumn *column = &g_array_index(table->metric_columns, MetricColumn, i);
        const char *unit = rl_csv_row_cell(&table->row, column->column);
        if (*unit && *unit != '-')
            g_strlcpy(column->unit, unit, sizeof column->unit);
    }
}

static bool check_width(const Table *table, GError **error)
{
    size_t ahead;
    rl_source_ahead(table->source, &ahead);
    const int count = rl_csv_row_count(&table->row);
    if (ahead == 0 && count - table->row.unclosed < table->needed)
        return rl_source_fail(table->source, error, "the last row is cut short; delete it, or copy the file again");
    /* A name in the last column can spill over without harm. */
    if (*rl_csv_row_cell(&table->row, table->width) && table->columns[RL_COLUMN_KERNEL] != table->width - 1)
        return rl_source_fail(table->source, error,
                              "the row has %d cells and the header %d; a cell with a '%c' needs quotes", count,
                              table->width, table->delimiter);
    return true;
}

/* `rule` is NULL for a metric that does not matter. */
static bool read_metric_row(Table *table, const RlCells cells, RlCellRule *rule, GError **error)
{
    const bool names_gpu = !rule && g_str_equal(cells[RL_COLUMN_METRIC], rl_gpu_name_metric);
    if (!rule && !names_gpu && table->metric_columns->len == 0)
        return true;
    if (!continues_launch(table, cells) && !start_launch(table, cells, error))
        return false;
    if (names_gpu) {
        g_free(table->run->gpu);
        table->run->gpu = copy_text(cells[RL_COLUMN_VALUE]);
    }
    return !rule ||
           rl_cell_read(&table->reader, rule, cells[RL_COLUMN_VALUE], cells[RL_COLUMN_UNIT], &table->launch, error);
}

static bool read_row(Table *table, GError **error)
{
    RlCells cells;
    for (RlProfilerColumn column = 0; column < RL_COLUMN_COUNT; column++)
        cells[column] = rl_csv_row_cell(&table->row, table->columns[column]);
    RlCellRule *rule = has_metric_rows(table) ? rl_cell_rule(&table->reader, cells[RL_COLUMN_METRIC]) : NULL;
    if (!*cells[RL_COLUMN_KERNEL]) {
        if (table->awaits_units && rl_csv_row_count(&table->row) > 1)
            read_units(table);
        return !rule || rl_source_fail(table->source, error, "the row has a metric and no kernel's name");
    }
    /* A title, a note or the program's own output. */
    if (rl_csv_row_count(&table->row) == 1)
        return true;
    table->awaits_units = false;
    if (!check_width(table, error))
        return false;
    return has_metric_rows(table) ? read_metric_row(table, cells, rule, error) : start_launch(table, cells, error);
}

/* In a log of several runs, another command's kernels are other work, whatever their names. One command's tables of
 * metrics complete each other, but each of its summaries and traces is a whole run. */
static void follow_heading(Table *table, RlTextLine line)
{
    g_autofree char *text = g_strchomp(g_strndup(line.text, line.length));
    const RlHeading heading = table->profiler->read_heading(text);
    if (!heading.ends_table)
        return;
    table->delimiter = 0;
    table->skipping = heading.skips_next;
    if (heading.starts_run || !has_metric_rows(table))
        g_hash_table_remove_all(table->runs);
    if (heading.command && !g_str_equal(heading.command, table->command->str)) {
        g_string_assign(table->command, heading.command);
        g_hash_table_remove_all(table->runs);
    }
}

/* A shell's command or the program's output, after a table as the profiler quotes it. */
static bool is_other_output(Table *table, RlTextLine line)
{
    if (!table->is_quoted || line.text[0] == '"' || line.text[0] == table->delimiter || g_ascii_isdigit(line.text[0]))
        return false;
    rl_csv_row_split(&table->row, line, table->delimiter);
    const bool is_units = table->awaits_units && !memchr(line.text, ' ', line.length);
    const bool has_quoted_cell = g_strstr_len(line.text, (gssize)line.length, (char[]){table->delimiter, '"', 0});
    return !is_units && !has_quoted_cell && !is_header(table) && !is_other_header(table) &&
           (rl_csv_row_count(&table->row) != table->width || table->row.unclosed);
}

static bool read_line(Table *table, RlTextLine line, GError **error)
{
    /* Files joined by `cat` keep their byte-order marks. */
    if (line.length >= 3 && memcmp(line.text, "\xef\xbb\xbf", 3) == 0)
        line = (RlTextLine){line.text + 3, line.length - 3};
    if (table->profiler->read_heading && line.length > 0 && line.text[0] == '=')
        follow_heading(table, line);
    if (table->skipping || line.length == 0 || line.text[0] == '#' || (line.text[0] == '=' && line.text[1] == '='))
        return true;
    if (!table->delimiter) {
        table->delimiter = rl_csv_row_split_header(&table->row, line, table->profiler->is_header);
        table->is_quoted = line.text[0] == '"';
        return !table->delimiter || start_table(table, error);
    }
    if (is_other_output(table, line))
        return true;
    if (!rl_csv_row_read(&table->row, table->source, line, table->delimiter, error))
        return false;
    if (is_header(table))
        return start_table(table, error);
    if (is_other_header(table)) {
        table->in_other_table = true;
        g_string_truncate(table->header, 0);
    }
    return table->in_other_table || read_row(table, error);
}

bool rl_profiler_read(const RlProfiler *profiler, RlImport *import, RlSource *source, GError **error)
{
    g_auto(Table) table = {
        .profiler = profiler,
        .import = import,
        .source = source,
        .command = g_string_new(NULL),
        .header = g_string_new(NULL),
        .metric_columns = g_array_new(FALSE, FALSE, sizeof(MetricColumn)),
        .runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .name = g_string_new(NULL),
        .key = g_string_new(NULL),
        .next_key = g_string_new(NULL),
    };
    rl_cell_reader_init(&table.reader, profiler, source);
    rl_csv_row_init(&table.row);
    const guint before = import->runs->len;
    g_autoptr(GError) failure = NULL;
    for (RlTextLine line; rl_source_line(source, &line, &failure) && read_line(&table, line, &failure);)
        continue;
    if (failure || !finish_launch(&table, &failure)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    /* An empty run stands for the file, so that what it lacks is reported with the others'. */
    if (import->runs->len == before)
        g_ptr_array_add(import->runs, rl_profiled_run_new(profiler, rl_source_name(source)));
    return true;
}

bool rl_profiler_read_text(const RlProfiler *profiler, RlImport *import, RlSource *source, GError **error)
{
    g_autofree void *state = g_malloc0(profiler->text->state_size);
    RlTextReader reader = {import->regexes, source, profiler->text->rewrite, state};
    g_autoptr(RlSource) table = rl_source_rewrite(source, rl_text_rewrite, &reader, error);
    return table && rl_profiler_read(profiler, import, table, error);
}
