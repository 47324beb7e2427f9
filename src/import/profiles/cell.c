#include "import/profiles/cell.h"

#include "core/limits.h"
#include "core/names.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_TITLE = 128,
    MOST_TITLES = 1 << 14
};

void rl_cell_reader_init(RlCellReader *reader, const RlProfiler *profiler, const RlSource *source)
{
    *reader = (RlCellReader){.profiler = profiler, .source = source};
    reader->rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void rl_cell_reader_clear(RlCellReader *reader)
{
    g_hash_table_unref(reader->rules);
}

typedef char BareTitle[LONGEST_TITLE + 1];

/* "Grd X" is "GrdX", and "Fetch Size" is "FETCH_SIZE". Returns `bare`. */
static const char *without_separators(const char *title, BareTitle bare)
{
    size_t length = 0;
    for (; *title && length < LONGEST_TITLE; title++)
        if (*title != ' ' && *title != '_')
            bare[length++] = *title;
    bare[length] = '\0';
    return bare;
}

static RlCellRule *make_rule(const RlProfiler *profiler, const char *title)
{
    if (!g_str_is_ascii(title))
        return NULL;
    g_autofree char *name = g_ascii_strdown(title, -1);
    /* Sums over a unit's quarters are sums over the units, and their cycles are the same. */
    if (g_str_has_prefix(name, "smsp__"))
        memmove(name + 2, name + 4, strlen(name + 4) + 1);
    BareTitle bare, pattern;
    without_separators(name, bare);
    RlCellRule rule = {.scale = 1};
    int metric = rl_metric_find(name);
    for (const RlAlias *alias = profiler->aliases; metric < 0 && alias->title; alias++) {
        if (g_pattern_match_simple(without_separators(alias->title, pattern), bare)) {
            metric = rl_metric_find(alias->metric);
            rule = (RlCellRule){.scale = alias->scale, .mode = alias->mode};
        }
    }
    for (const RlImpliedUnit *implied = profiler->implied_units; implied && implied->title; implied++)
        if (g_pattern_match_simple(without_separators(implied->title, pattern), bare))
            rule.implied_unit = implied->unit;
    rule.metric = (RlProfilerMetric)metric;
    return metric < 0 ? NULL : g_memdup2(&rule, sizeof rule);
}

RlCellRule *rl_cell_rule(RlCellReader *reader, const char *title)
{
    RlCellRule *rule = NULL;
    if (g_hash_table_lookup_extended(reader->rules, title, NULL, (void **)&rule) || strlen(title) > LONGEST_TITLE)
        return rule;
    rule = make_rule(reader->profiler, title);
    if (rule || g_hash_table_size(reader->rules) < MOST_TITLES) {
        char *kept = g_strdup(title);
        g_hash_table_insert(reader->rules, kept, rule);
        if (rule)
            rule->title = kept;
    }
    return rule;
}

static bool is_absent(const char *cell)
{
    static const char *const words[] = {"",           "n/a",       "na",      "n.a.",    "#n/a", "nan",
                                        "-nan",       "inf",       "-",       "--",      "null", "none",
                                        "<overflow>", "<invalid>", "(!) n/a", "(!) nan", NULL};
    return !g_ascii_isdigit(*cell) && rl_name_find(cell, words) >= 0;
}

static bool read_number(const RlCellReader *reader, const char *title, const char *cell, bool whole, double *value,
                        const char **rest, GError **error)
{
    const RlReading reading = rl_number_read(cell, reader->style, whole, value, rest);
    if (reading == RL_READING_AMBIGUOUS)
        return rl_source_fail(reader->source, error,
                              "'%.40s' for %s is ambiguous: its mark may be decimal or may group thousands, and the "
                              "rest of the file does not tell; use the profiler's own file, or write it out in full",
                              cell, title);
    return reading == RL_READING_NUMBER ||
           rl_source_fail(reader->source, error, "expected a number for %s, not '%.40s'", title, cell);
}

static bool learn_unit(const RlCellReader *reader, RlCellRule *rule, const char *unit, GError **error)
{
    if (rule->unit_value > 0 && strcmp(rule->unit, unit) == 0)
        return true;
    rule->unit_value = 0;
    if (g_strlcpy(rule->unit, unit, sizeof rule->unit) >= sizeof rule->unit ||
        !rl_number_unit(unit, reader->profiler->binary_units, &rule->unit_value))
        return rl_source_fail(reader->source, error, "unknown unit '%.40s' for %s", unit, rule->title);
    if (!*unit && rl_metric_is_share(rule->metric))
        rule->unit_value = 0.01;
    return true;
}

/* Counts, bytes and nanoseconds have no fractions. */
static bool is_whole(const RlCellRule *rule)
{
    return rule->unit_value == 1e-9 || (rule->unit_value == 1 && (rule->metric != RL_METRIC_SECONDS || !*rule->unit));
}

static void combine(const RlCellRule *rule, double value, RlProfiledLaunch *launch)
{
    const bool known = launch->metrics.known[rule->metric];
    const double before = launch->metrics.at[rule->metric];
    if (rule->mode == RL_ALIAS_FALLBACK && known)
        return;
    if (rule->mode == RL_ALIAS_TERM)
        value += before;
    if (rule->mode == RL_ALIAS_FACTOR && known)
        value *= before;
    if (rule->mode == RL_ALIAS_TOTAL)
        value /= launch->count;
    rl_metrics_set(&launch->metrics, rule->metric, fmin(value, RL_MAX_TOTAL));
}

bool rl_cell_read(RlCellReader *reader, RlCellRule *rule, const char *cell, const char *unit, RlProfiledLaunch *launch,
                  GError **error)
{
    /* "Memory Throughput" is a share in one section and a rate in another. */
    if (is_absent(cell) || (*unit == '%' && !rl_metric_is_share(rule->metric)))
        return true;
    /* nvprof grades a pipe's use as "Low (2)". */
    if (rule->metric == RL_METRIC_TENSOR_SHARE && g_ascii_isalpha(*cell) && strchr(cell, '('))
        cell = strchr(cell, '(') + 1;
    double value;
    const char *rest;
    if (!learn_unit(reader, rule, !*unit && rule->implied_unit ? rule->implied_unit : unit, error))
        return false;
    if (!read_number(reader, rule->title, cell, is_whole(rule), &value, &rest, error))
        return false;
    /* Brackets hold the values of a counter's instances. Anything else is the cell's own unit, which decides anew what
     * the point in "24.288us" means. */
    if (*rest && !strchr("({)", *rest) &&
        !(learn_unit(reader, rule, rest, error) &&
          read_number(reader, rule->title, cell, is_whole(rule), &value, &rest, error)))
        return false;
    if (!*rule->unit && rl_metric_needs_unit(rule->metric))
        return rl_source_fail(reader->source, error,
                              "%s is '%.40s' with no unit; keep the profiler's units in the file", rule->title, cell);
    value *= rule->unit_value * rule->scale;
    if (rule->metric >= RL_METRIC_GPU_UNITS && value != round(value))
        return rl_source_fail(reader->source, error, "expected a whole number for %s, not '%.40s'", rule->title, cell);
    combine(rule, value, launch);
    return true;
}

/* The product of "(256, 1, 1)", or 0. */
static double read_extents(const char *cell)
{
    double product = 0;
    for (cell += strcspn(cell, "123456789"); *cell; cell += strcspn(cell, "123456789")) {
        char *end;
        product = fmin(fmax(product, 1) * (double)g_ascii_strtoull(cell, &end, 10), RL_MAX_COUNT);
        cell = end;
    }
    return product;
}

/* Timestamps may have more digits than a double holds. */
static bool read_timestamp(const RlCellReader *reader, const char *cell, guint64 *time, GError **error)
{
    double value;
    const char *rest;
    if (strpbrk(cell, "eE"))
        return rl_source_fail(reader->source, error,
                              "the timestamp '%.40s' has lost digits, as in a spreadsheet; use the profiler's own file",
                              cell);
    if (g_ascii_string_to_unsigned(cell, 10, 0, G_MAXUINT64, time, NULL))
        return true;
    if (!read_number(reader, "a timestamp", cell, true, &value, &rest, error))
        return false;
    /* The rounded value tells which of the digits lie before the decimal mark. */
    *time = 0;
    for (; cell < rest && 10 * (double)*time <= fmin(value * (1 + 1e-9), 0x1p63); cell++)
        if (g_ascii_isdigit(*cell))
            *time = 10 * *time + (guint64)(*cell - '0');
    return true;
}

static bool read_duration(const RlCellReader *reader, const RlCells cells, RlProfiledLaunch *launch, GError **error)
{
    guint64 start = 0, end = 0;
    if (is_absent(cells[RL_COLUMN_START]))
        return true;
    /* Beside a duration, a start that cannot be read costs only the launch's place in time. */
    if (is_absent(cells[RL_COLUMN_END])) {
        if (read_timestamp(reader, cells[RL_COLUMN_START], &start, NULL))
            launch->start = start + 1;
        return true;
    }
    if (!read_timestamp(reader, cells[RL_COLUMN_START], &start, error) ||
        !read_timestamp(reader, cells[RL_COLUMN_END], &end, error))
        return false;
    launch->start = start;
    if (start > 0 && end > start)
        rl_metrics_set(&launch->metrics, RL_METRIC_SECONDS, (double)(end - start) * 1e-9);
    return true;
}

/* A start that cannot be read costs only the launch's place in time. */
static void read_rounded_start(const RlCellReader *reader, const RlCells cells, RlProfiledLaunch *launch)
{
    double value, worth;
    const char *rest;
    if (rl_number_read(cells[RL_COLUMN_ROUNDED_START], reader->style, false, &value, &rest) != RL_READING_NUMBER)
        return;
    const char *unit = *rest ? rest : reader->start_unit;
    if (!g_str_has_suffix(unit, "s") || !rl_number_unit(unit, false, &worth))
        return;
    launch->start = 1 + (guint64)fmin(round(value * worth * 1e9), 0x1p62);
    if (g_ascii_isdigit(*cells[RL_COLUMN_STREAM]))
        launch->stream = 1 + (guint)g_ascii_strtoull(cells[RL_COLUMN_STREAM], NULL, 10);
}

bool rl_cell_read_launch(RlCellReader *reader, const RlCells cells, RlProfiledLaunch *launch, GError **error)
{
    const char *rest;
    launch->count = 1;
    if (*cells[RL_COLUMN_LAUNCHES] &&
        !read_number(reader, "the number of launches", cells[RL_COLUMN_LAUNCHES], true, &launch->count, &rest, error))
        return false;
    launch->count = fmin(fmax(round(launch->count), 1), RL_MAX_COUNT);
    if (*cells[RL_COLUMN_GRID])
        rl_metrics_set(&launch->metrics, RL_METRIC_GRID, read_extents(cells[RL_COLUMN_GRID]));
    if (*cells[RL_COLUMN_BLOCK])
        rl_metrics_set(&launch->metrics, RL_METRIC_BLOCK, read_extents(cells[RL_COLUMN_BLOCK]));
    const double capability = round(10 * rl_number_plain(cells[RL_COLUMN_CAPABILITY]));
    if (capability >= 10) {
        rl_metrics_set(&launch->metrics, RL_METRIC_GPU_MAJOR, floor(capability / 10));
        rl_metrics_set(&launch->metrics, RL_METRIC_GPU_MINOR, fmod(capability, 10));
    }
    read_rounded_start(reader, cells, launch);
    return read_duration(reader, cells, launch, error);
}
