/* likwid-perfctr's tables and CSV, with or without markers. Its derived metrics are read, since its groups know what
 * the events of each CPU mean. */
#include "import/counters/measurement.h"

#include <math.h>

#define RUNTIME "Runtime \\(RDTSC\\) \\[s\\]"
#define MEMORY "^(?:DDR )?Memory "
#define BANDWIDTH "bandwidth \\[MBytes/s\\]"

enum {
    MOST_THREADS = 4096,
    DRAM_BOTH = RL_TOTAL_COUNT, /* reads and writes together */
    FLOPS_OF_GROUP,             /* in the precision that the group's name gives */
    RATE_COUNT,
};

/* All are millions a second. The data volumes are rounded to 0.1 MB, so the bandwidths are more exact. */
static const struct {
    const char *pattern;
    int total;
} rates[] = {
    {"^DP \\[?MFLOP/s", RL_PIPE_FP64},
    {"^SP \\[?MFLOP/s", RL_PIPE_FP32},
    {"^HP \\[?MFLOP/s", RL_PIPE_FP16},
    {"^\\[?MFLOP/s", FLOPS_OF_GROUP},
    {MEMORY "(?:read|load) " BANDWIDTH, RL_TOTAL_DRAM_READ},
    {MEMORY "(?:write|writeback|evict) " BANDWIDTH, RL_TOTAL_DRAM_WRITTEN},
    {MEMORY BANDWIDTH, DRAM_BOTH},
    {"^L2 " BANDWIDTH, RL_TOTAL_L2},
    {"^L3 " BANDWIDTH, RL_TOTAL_L3},
};

/* What one group measured of one region. */
typedef struct {
    char *region; /* or NULL */
    char *cpu;
    char name[32];
    guint number; /* from 1, among the groups that took turns in one run */
    double calls, threads, sockets, seconds;
    double totals[RATE_COUNT];
    bool known[RATE_COUNT];
    bool is_of_any_precision;
    bool has_threads; /* its table by thread was read, so the statistics add nothing */
} Group;

typedef struct {
    RlRegexes *regexes;
    GArray *groups; /* Group */
    char *cpu;
    double *seconds; /* of each column of the current table */
    int columns;
    RlCsvRow row;
} Reader;

static void clear_group(void *group)
{
    g_free(((Group *)group)->region);
    g_free(((Group *)group)->cpu);
}

static Group *current(Reader *reader)
{
    return reader->groups->len ? &g_array_index(reader->groups, Group, reader->groups->len - 1) : NULL;
}

static Group *start_group(Reader *reader, const char *region, guint number, const char *name)
{
    Group group = {
        .region = region && *region ? g_strdup(region) : NULL, .cpu = g_strdup(reader->cpu), .number = number};
    g_strlcpy(group.name, name, sizeof group.name);
    g_array_append_val(reader->groups, group);
    reader->columns = 0;
    return current(reader);
}

/* "Region solve, Group 1: MEM_DP" or "TABLE,Region solve,Group 1 Raw,MEM_DP,21". */
static bool read_heading(Reader *reader, const char *line)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(rl_regex(reader->regexes, "^(?:TABLE[,;])?(?:Region:? (.{1,200}?)[,;] ?)?Group (\\d{1,4})"
                                                 "(?:: | (Raw|Metric)[,;])(\\w*)"),
                       line, 0, &match))
        return false;
    g_autofree char *region = g_match_info_fetch(match, 1), *number = g_match_info_fetch(match, 2);
    g_autofree char *table = g_match_info_fetch(match, 3), *name = g_match_info_fetch(match, 4);
    /* In CSV, a group's metrics have a heading of their own. */
    if (g_ascii_strcasecmp(table, "Metric") != 0 || !current(reader) || current(reader)->seconds > 0)
        start_group(reader, region, (guint)g_ascii_strtoull(number, NULL, 10), name);
    return true;
}

/* False for "-", "nan" and "inf". */
static bool read_cell(const Reader *reader, int column, double *value)
{
    g_autofree char *cell = g_strdelimit(g_strdup(rl_csv_row_cell(&reader->row, column + 1)), ",", '.');
    char *end;
    *value = g_ascii_strtod(cell, &end);
    return end > cell && !*end && *value >= 0 && *value < 1e15;
}

/* The columns of the statistics are the sum, the least, the most and the mean. */
static void read_runtimes(Reader *reader, bool is_statistics)
{
    Group *group = current(reader);
    reader->columns = 0;
    if (is_statistics && group && group->has_threads) {
        group->has_threads = false;
        return;
    }
    if (!group || group->seconds > 0)
        group = start_group(reader, NULL, 1, "");
    double sum, mean;
    if (is_statistics && read_cell(reader, 0, &sum) && read_cell(reader, 2, &group->seconds) &&
        read_cell(reader, 3, &mean) && mean > 0) {
        group->threads = fmin(round(sum / mean), MOST_THREADS);
        reader->seconds[reader->columns++] = mean;
    }
    for (int i = 0; !is_statistics && i + 1 < rl_csv_row_count(&reader->row) && i < MOST_THREADS; i++) {
        reader->columns++;
        if (!read_cell(reader, i, &reader->seconds[i]))
            reader->seconds[i] = 0;
        group->seconds = fmax(group->seconds, reader->seconds[i]);
        group->threads += reader->seconds[i] > 0;
    }
    group->has_threads = !is_statistics;
}

static void read_rate(Reader *reader, Group *group, int total)
{
    double counting = 0;
    for (int i = 0; i < reader->columns; i++) {
        double rate;
        if (!read_cell(reader, i, &rate))
            continue;
        group->totals[total] += 1e6 * rate * reader->seconds[i];
        group->known[total] = true;
        counting += rate > 0;
    }
    /* One thread in each socket reads its memory controllers. */
    if (total == DRAM_BOTH && group->has_threads)
        group->sockets = counting;
}

static void read_line(Reader *reader, const char *line)
{
    char *cpu = rl_regex_find(reader->regexes, "^CPU name:[,;]?([^,;]{1,160})", line);
    if (cpu) {
        g_free(reader->cpu);
        reader->cpu = g_utf8_make_valid(cpu, -1);
        g_free(cpu);
        return;
    }
    if (read_heading(reader, line))
        return;
    const bool is_table = *line == '|';
    rl_csv_row_split(&reader->row, rl_text_of(line + is_table), is_table ? '|' : strchr(line, ';') ? ';' : ',');
    const char *label = rl_csv_row_cell(&reader->row, 0);
    if (rl_regex_matches(reader->regexes, "^" RUNTIME, label))
        read_runtimes(reader, strstr(label, "STAT") != NULL);
    Group *group = current(reader);
    if (!group)
        return;
    double calls;
    for (int i = 0; rl_title_equal(label, "call count") && read_cell(reader, i, &calls); i++)
        group->calls = fmax(group->calls, calls);
    group->is_of_any_precision |= g_str_has_prefix(label, "RETIRED_SSE_AVX_FLOPS_ALL");
    for (size_t i = 0; reader->columns > 0 && i < G_N_ELEMENTS(rates); i++)
        if (!group->known[rates[i].total] && rl_regex_matches(reader->regexes, rates[i].pattern, label))
            read_rate(reader, group, rates[i].total);
}

/* Gives the measurement the totals that it lacks, as they would be over its whole time at the group's rates. */
static void take_totals(RlMeasurement *measurement, Group *group)
{
    if (group->known[FLOPS_OF_GROUP] && (strstr(group->name, "_DP") || strstr(group->name, "_SP"))) {
        const RlPipe pipe = strstr(group->name, "_DP") ? RL_PIPE_FP64 : RL_PIPE_FP32;
        group->totals[pipe] = group->totals[FLOPS_OF_GROUP];
        group->known[pipe] = true;
    }
    if (group->known[DRAM_BOTH] && !(group->known[RL_TOTAL_DRAM_READ] && group->known[RL_TOTAL_DRAM_WRITTEN])) {
        group->totals[RL_TOTAL_DRAM_READ] = fmax(0, group->totals[DRAM_BOTH] - group->totals[RL_TOTAL_DRAM_WRITTEN]);
        group->known[RL_TOTAL_DRAM_READ] = group->known[RL_TOTAL_DRAM_WRITTEN] = true;
    }
    /* Where the counters take any precision, FLOPS_SP counts again what FLOPS_DP did. */
    const int first = measurement->is_of_any_precision ? RL_PIPE_COUNT : 0;
    for (int total = first; total < RL_TOTAL_COUNT; total++)
        if (group->known[total] && !measurement->counts.known[total])
            rl_counts_set(&measurement->counts, total, group->totals[total] * measurement->seconds / group->seconds);
    measurement->is_of_any_precision |= group->is_of_any_precision && rl_counts_have_flops(&measurement->counts);
    measurement->sockets = fmax(measurement->sockets, group->sockets);
    measurement->threads = fmax(measurement->threads, group->threads);
}

/* The groups of one run take turns, so each saw a part of the region's time. Uses up those of the first. */
static RlMeasurement join_turns(Group *first, const Group *end)
{
    g_autoptr(GPtrArray) turns = g_ptr_array_new();
    RlMeasurement measurement = {.region = first->region, .cpu = first->cpu};
    guint number = 0;
    for (Group *group = first; group < end; group++) {
        if (g_strcmp0(group->region, first->region) != 0 || group->seconds == 0)
            continue;
        if (group != first && group->number <= number)
            break;
        number = group->number;
        measurement.seconds += group->seconds;
        measurement.calls += group->calls;
        g_ptr_array_add(turns, group);
    }
    for (guint i = 0; i < turns->len; i++) {
        take_totals(&measurement, turns->pdata[i]);
        ((Group *)turns->pdata[i])->seconds = 0;
    }
    measurement.counts.is_rough = turns->len > 1;
    return measurement;
}

static bool read_text(RlImport *import, const char *source, const char *text, GError **error)
{
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_array_set_clear_func(groups, clear_group);
    g_autofree double *seconds = g_new(double, MOST_THREADS);
    Reader reader = {.regexes = import->regexes, .groups = groups, .seconds = seconds};
    rl_csv_row_init(&reader.row);
    const char *end = text + strlen(text);
    for (RlTextLine line; groups->len <= RL_IMPORT_MAX_DEVICES * 8 && rl_line_take(&text, end, &line);) {
        g_autofree char *copy = g_strndup(line.text, line.length);
        g_autofree char *bare = rl_counters_bare_line(import->regexes, copy + strspn(copy, " >#"));
        read_line(&reader, bare);
    }
    rl_csv_row_clear(&reader.row);
    g_free(reader.cpu);
    if (text < end)
        return rl_fail(error, RL_ERROR_INPUT, "more than the limit of %d tables", RL_IMPORT_MAX_DEVICES * 8);
    for (guint i = 0; i < groups->len; i++) {
        Group *group = &g_array_index(groups, Group, i);
        if (group->seconds == 0)
            continue;
        const RlMeasurement measurement = join_turns(group, group + (groups->len - i));
        if (!rl_measurement_add(import, &rl_counters_likwid, source, &measurement, error))
            return false;
    }
    return true;
}

#define RUNTIME_ROW RUNTIME "(?: STAT)?\"? ?[|,;]"

const RlCounterFormat rl_counters_likwid = {
    {.tool = "likwid-perfctr",
     .advice = "measure with `-g MEM_DP` or `-g MEM_SP`, or import runs of FLOPS_DP and MEM together"},
    RUNTIME_ROW,
    RUNTIME_ROW,
    read_text,
};
