/* `perf stat`: its text, -x and -j, also by interval, CPU or socket. */
#include "import/counters/measurement.h"
#include "import/devices/foreign_json.h"
#include "import/number.h"

#include <math.h>

/* Intel's kinds of floating-point instruction, as bits. Each has fp64 first, then fp32. */
enum {
    SCALAR_64 = 1 << 0,
    SCALAR_32 = 1 << 1,
    V128_64 = 1 << 2,
    V128_32 = 1 << 3,
    V256_64 = 1 << 4,
    V256_32 = 1 << 5,
    V512_64 = 1 << 6,
    V512_32 = 1 << 7,
    ALL_64 = SCALAR_64 | V128_64 | V256_64 | V512_64,
    ALL_32 = ALL_64 << 1,
};

/* Events that count the same kinds are not added: the first here wins. A multiply-add already counts twice. */
static const struct {
    const char *name;
    unsigned kinds;
    double flops; /* of one count */
} flop_events[] = {
    {"fp_arith_inst_retired.scalar_double", SCALAR_64, 1},
    {"fp_arith_inst_retired.scalar_single", SCALAR_32, 1},
    {"fp_arith_inst_retired.128b_packed_double", V128_64, 2},
    {"fp_arith_inst_retired.128b_packed_single", V128_32, 4},
    {"fp_arith_inst_retired.256b_packed_double", V256_64, 4},
    {"fp_arith_inst_retired.256b_packed_single", V256_32, 8},
    {"fp_arith_inst_retired.512b_packed_double", V512_64, 8},
    {"fp_arith_inst_retired.512b_packed_single", V512_32, 16},
    {"fp_arith_inst_retired.scalar", SCALAR_64 | SCALAR_32, 1},
    {"fp_arith_inst_retired.4_flops", V256_64 | V128_32, 4},
    {"fp_arith_inst_retired.8_flops", V512_64 | V256_32, 8},
    {"fp_ret_sse_avx_ops.all", ALL_64 | ALL_32, 1},
};

#define READS "cas_count_read|unc_m_cas_count\\.rd|data_reads?"
#define WRITES "cas_count_write|unc_m_cas_count\\.wr|data_writes?"
#define WORK "fp_arith_inst_retired\\.\\w+|fp_ret_sse_avx_ops\\.all|" READS "|" WRITES
#define EVENT "(?<event>(?:\\w+/)?(?<name>" WORK "|task-clock|duration_time))(?![\\w.])"
#define HEADING "Performance counter stats for "
#define INTERVAL "(?<time>\\d+\\.\\d{9})"
#define TEXT_LINE                                                                               \
    "^[ >#]*(?<place>(?:" INTERVAL " )?(?:(?:CPU\\d+|[SN]\\d+(?:-[\\w-]+)? \\d+|\\S+-\\d+) )?)" \
    "(?<value>\\d(?:[\\d.,' ]|\\xe2\\x80[\\xaf\\x99]){0,40}?) (?:(?<unit>[a-z]{1,5}) )?" EVENT
#define CSV_LINE                                                                                     \
    "^(?<place>(?:" INTERVAL "[,;])?(?:(?:CPU\\d+|[SN]\\d+(?:-[\\w-]+)?[,;]\\d+|[^,;]+-\\d+)[,;])?)" \
    "(?<value>\\d+(?:[.,]\\d+)?)[,;](?<unit>[a-z]{0,5})[,;]" EVENT

typedef struct {
    double sum;
    bool known;
} Sum;

typedef struct {
    Sum flops[G_N_ELEMENTS(flop_events)], read, written;
    double elapsed, last_interval, duration, cpu_seconds, user_and_system;
    bool is_scaled, is_system_wide, has_events, misses_a_controller;
    char program[200];
} Counted;

typedef struct {
    RlImport *import;
    const char *source;
    RlNumberStyle style;
    GHashTable *seen; /* each event of this run, with where and when it was counted */
    Counted counted;
} Reader;

static void add(Sum *sum, double value)
{
    *sum = (Sum){sum->sum + value, true};
}

static void add_flops(const Counted *counted, RlMeasurement *measurement)
{
    RlCounts *counts = &measurement->counts;
    unsigned covered = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(flop_events); i++) {
        const unsigned kinds = flop_events[i].kinds;
        if (!counted->flops[i].known || (covered & kinds))
            continue;
        covered |= kinds;
        /* What may be either precision goes under the higher roof. */
        const RlPipe pipe = kinds & ALL_32 ? RL_PIPE_FP32 : RL_PIPE_FP64;
        rl_counts_set(counts, pipe, counts->totals[pipe] + flop_events[i].flops * counted->flops[i].sum);
        measurement->is_of_any_precision |= (kinds & ALL_32) && (kinds & ALL_64);
    }
    /* Many CPUs have no 512-bit events. */
    const unsigned missing = ((covered & ALL_64 ? ALL_64 : 0) | (covered & ALL_32 ? ALL_32 : 0)) & ~covered;
    counts->misses_work = missing & ~(V512_64 | V512_32);
    measurement->lacks_avx512 = missing & (V512_64 | V512_32);
}

static bool finish_run(Reader *reader, GError **error)
{
    const Counted counted = reader->counted;
    reader->counted = (Counted){0};
    g_hash_table_remove_all(reader->seen);
    RlMeasurement measurement = {
        .program = *counted.program ? counted.program : NULL,
        .seconds = counted.elapsed > 0         ? counted.elapsed
                   : counted.last_interval > 0 ? counted.last_interval
                                               : counted.duration,
        .counts.is_rough = counted.is_scaled,
    };
    add_flops(&counted, &measurement);
    if (counted.read.known && !counted.misses_a_controller)
        rl_counts_set(&measurement.counts, RL_TOTAL_DRAM_READ, counted.read.sum);
    if (counted.written.known && !counted.misses_a_controller)
        rl_counts_set(&measurement.counts, RL_TOTAL_DRAM_WRITTEN, counted.written.sum);
    /* With -a, the task clock runs on idle CPUs too. */
    const double busy =
        counted.cpu_seconds > 0 && !counted.is_system_wide ? counted.cpu_seconds : counted.user_and_system;
    if (busy > 0 && measurement.seconds > 0)
        measurement.threads = CLAMP(ceil(busy / measurement.seconds - 0.1), 1, 1e6);
    return (!counted.has_events && measurement.seconds == 0) ||
           rl_measurement_add(reader->import, &rl_counters_perf, reader->source, &measurement, error);
}

/* `unit` is "" for a plain count. */
static void take_event(Reader *reader, const char *name, double value, const char *unit)
{
    Counted *counted = &reader->counted;
    const double bytes = !*unit                                 ? 64
                         : g_ascii_strcasecmp(unit, "MiB") == 0 ? 0x1p20
                                                                : 0; /* a count is of cache lines */
    if (g_ascii_strcasecmp(name, "task-clock") == 0) {
        counted->cpu_seconds += value * (g_ascii_strcasecmp(unit, "msec") == 0 ? 1e-3 : *unit ? 1e-9 : 0);
    } else if (g_ascii_strcasecmp(name, "duration_time") == 0) {
        counted->duration = fmax(counted->duration, value * 1e-9);
    } else if (bytes > 0 && rl_regex_matches(reader->import->regexes, READS "|" WRITES, name)) {
        add(rl_regex_matches(reader->import->regexes, READS, name) ? &counted->read : &counted->written, value * bytes);
        counted->has_events = true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(flop_events); i++) {
        if (g_ascii_strcasecmp(name, flop_events[i].name) == 0) {
            add(&counted->flops[i], value);
            counted->has_events = true;
        }
    }
}

/* An event that comes again at the same place is in a second group of the run. */
static bool is_first(Reader *reader, const char *place, const char *event)
{
    return g_hash_table_add(reader->seen, g_strconcat(place, event, NULL));
}

static bool refuse_row(const char *line, GError **error)
{
    return rl_fail(error, RL_ERROR_INPUT, "the row '%.*s' has no clear count; use perf's own file",
                   (int)(g_utf8_offset_to_pointer(line, MIN(g_utf8_strlen(line, -1), 120)) - line), line);
}

/* A line that names an event and was not read may be a command or a remark, but a row must not be lost. */
static bool check_unread(Reader *reader, const char *line, GError **error)
{
    RlRegexes *regexes = reader->import->regexes;
    if (!rl_regex_matches(regexes, "^[^#]*[ ,;\"]" EVENT, line + strspn(line, " >#")) ||
        rl_regex_matches(regexes, "\\bperf stat\\b|(?:^| )(?:-e|--event)\\b|<not supported>", line))
        return true;
    /* A core's events go uncounted while the program is not on it, but a memory controller is always there. */
    if (strstr(line, "<not counted>")) {
        reader->counted.misses_a_controller |= rl_regex_matches(regexes, READS "|" WRITES, line);
        return true;
    }
    return !rl_regex_matches(regexes, "^[ >#\"]*-?\\d|\"counter-value\"|[,;]\\d+[,;]\\d+[.,]\\d\\d(?:[,;]|$)", line) ||
           refuse_row(line, error);
}

static bool read_event(Reader *reader, const GMatchInfo *match, bool is_csv, GError **error)
{
    g_autofree char *place = g_match_info_fetch_named(match, "place"), *time = g_match_info_fetch_named(match, "time");
    g_autofree char *text = g_match_info_fetch_named(match, "value"), *unit = g_match_info_fetch_named(match, "unit");
    g_autofree char *event = g_match_info_fetch_named(match, "event"), *name = g_match_info_fetch_named(match, "name");
    const char *rest = "";
    double value = is_csv ? g_ascii_strtod(g_strdelimit(text, ",", '.'), NULL) : 0;
    const bool is_whole = !*unit || g_str_equal(unit, "ns");
    if (!is_csv && (rl_number_read(text, is_whole ? (RlNumberStyle){0} : reader->style, is_whole, &value, &rest) !=
                        RL_READING_NUMBER ||
                    *rest))
        return rl_fail(error, RL_ERROR_INPUT, "'%s' before %s is no clear number; run perf with LC_ALL=C", text, name);
    if (is_csv && is_whole && rl_regex_matches(reader->import->regexes, "^\\d{1,3}\\.\\d{3}$", text))
        return refuse_row(g_match_info_get_string(match), error);
    reader->counted.last_interval = fmax(reader->counted.last_interval, g_ascii_strtod(time, NULL));
    /* With -r, some versions of perf give a duration that is far too short, and a spread of over 100%. */
    const bool is_garbled = rl_regex_matches(reader->import->regexes, "duration_time(?:[,;]|.*\\+- ?)\\d{3,}[.,]\\d+%",
                                             g_match_info_get_string(match));
    if (is_garbled || !is_first(reader, place, event))
        return true;
    take_event(reader, name, value, unit);
    /* The share of the time for which it had a counter. perf has scaled the count up. */
    reader->counted.is_scaled |= rl_regex_matches(
        reader->import->regexes, "\\( ?\\d\\d?[.,]\\d\\d%\\)|\\d[,;]\\d\\d?\\.\\d\\d[,;][^,;]*[,;][^,;]*$",
        g_match_info_get_string(match));
    return true;
}

/* Rewrites a line of -j as one of -x. NULL for any other. */
static char *csv_of_json(RlRegexes *regexes, const char *line)
{
    json_auto_t *object = strstr(line, "\"counter-value\"") ? rl_foreign_json_load(regexes, line, NULL) : NULL;
    const char *value = rl_foreign_json_text(object, "counter-value"), *event = rl_foreign_json_text(object, "event");
    if (!value || !event)
        return NULL;
    GString *csv = g_string_new(NULL);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const json_t *interval = json_object_get(object, "interval");
    if (interval)
        g_string_printf(csv, "%s;", g_ascii_formatd(number, sizeof number, "%.9f", json_number_value(interval)));
    static const char *const places[] = {"cpu", "core", "die", "socket", "node", "thread"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (rl_foreign_json_text(object, places[i]))
            g_string_append_printf(csv, "%s-0;", rl_foreign_json_text(object, places[i]));
    const char *unit = rl_foreign_json_text(object, "unit");
    g_ascii_formatd(number, sizeof number, "%.2f", json_number_value(json_object_get(object, "pcnt-running")));
    g_string_append_printf(csv, "%s;%s;%s;0;%s;;", value, unit ? unit : "", event, number);
    return g_string_free(csv, FALSE);
}

static double seconds_in(Reader *reader, const char *pattern, const char *line)
{
    g_autofree char *found = rl_regex_find(reader->import->regexes, pattern, line);
    return found ? g_ascii_strtod(g_strdelimit(found, ",", '.'), NULL) : 0;
}

#define SECONDS "^[ >#]*(\\d{1,9}(?:[.,]\\d+)?) (?:\\+- \\S+ )?seconds "

static bool read_line(Reader *reader, const char *line, GError **error)
{
    RlRegexes *regexes = reader->import->regexes;
    if (rl_regex_matches(regexes, HEADING "|^# started on", line)) {
        g_autofree char *program = rl_regex_find(regexes, HEADING "'(.{1,190})'", line);
        if (!finish_run(reader, error))
            return false;
        reader->counted.is_system_wide = program && rl_regex_matches(regexes, "^(?:system wide|CPU\\(s\\) )", program);
        g_autofree char *valid = g_utf8_make_valid(program && !reader->counted.is_system_wide ? program : "", -1);
        g_strlcpy(reader->counted.program, valid, sizeof reader->counted.program);
        return true;
    }
    reader->counted.elapsed = fmax(reader->counted.elapsed, seconds_in(reader, SECONDS "time elapsed", line));
    reader->counted.user_and_system += seconds_in(reader, SECONDS "(?:user|sys)", line);
    g_autofree char *csv = csv_of_json(regexes, line);
    if (!csv)
        csv = rl_counters_bare_line(regexes, line);
    g_autoptr(GMatchInfo) in_csv = NULL, in_text = NULL;
    if (g_regex_match(rl_regex(regexes, CSV_LINE), csv, 0, &in_csv))
        return read_event(reader, in_csv, true, error);
    if (g_regex_match(rl_regex(regexes, TEXT_LINE), line, 0, &in_text))
        return read_event(reader, in_text, false, error);
    return check_unread(reader, line, error);
}

static bool read_text(RlImport *import, const char *source, const char *text, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {.import = import, .source = source, .seen = seen};
    const char *end = text + strlen(text);
    for (RlTextLine line; rl_line_take(&text, end, &line);) {
        g_autofree char *copy = g_strndup(line.text, MIN(line.length, 1000));
        if (!read_line(&reader, copy, error))
            return false;
    }
    return finish_run(&reader, error);
}

#define COUNTED_WORK "\\d[ ,;\"]+(?:(?:MiB|unit\" : \"\\w*\", \"event\" :)[ ,;\"]+)?(?:\\w+/)?(?:" WORK ")"

const RlCounterFormat rl_counters_perf = {
    {.tool = "perf stat",
     .advice = "add the events that docs/import-machines.md lists, "
               "or use `roofline profile`, which needs no counters"},
    HEADING "|counts unit events|\"counter-value\" ?:|\\d[,;](?:msec[,;]task-clock|ns[,;]duration_time)|" COUNTED_WORK,
    COUNTED_WORK,
    read_text,
};
