/* McCalpin's STREAM, and BabelStream, which was GPU-STREAM, as text or CSV. */
#include "import/devices/stream.h"

#include "import/devices/csv_table.h"
#include "import/devices/facts.h"
#include "import/number.h"

#include <math.h>
#include <string.h>

#define QUOTE "^[ >#|\"]{0,8}"
#define RATE "[MGT]i?B(?:ytes)?"
#define STREAM_HEADER "Function (?:Best )?Rate \\(?(" RATE ")/s"
#define BABEL_HEADER "Function (" RATE ")/s"
#define CSV_RATE "max_(" RATE ")_per_sec"
#define ROW(name) QUOTE name ":? (\\d+(?:\\.\\d+)?(?:e\\+?\\d+)?) "

/* "MB", "MiBytes" or "mbytes" */
static double unit_bytes(const char *unit)
{
    const char prefix = g_ascii_toupper(*unit);
    return pow(g_ascii_tolower(unit[1]) == 'i' ? 1024 : 1000, prefix == 'M' ? 2 : prefix == 'G' ? 3 : 4);
}

/* The highest of the pattern's numbers, or 0. */
static double highest(RlRegexes *regexes, const char *pattern, const char *text)
{
    double best = 0;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(rl_regex(regexes, pattern), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 1);
        const double value = g_ascii_strtod(found, NULL);
        best = value < 1e12 ? fmax(best, value) : best;
    }
    return best;
}

static double arrays_bytes(RlRegexes *regexes, const char *text)
{
    g_autofree char *total =
        rl_regex_find(regexes, "Total (?:aggregate )?(?:memory(?: required)? =|size:) (\\d[\\d.]* " RATE ")", text);
    return total ? g_ascii_strtod(total, NULL) * unit_bytes(strchr(total, ' ') + 1) : 0;
}

static double number_under(const RlCsvRow *header, const RlCsvRow *row, const char *title, bool is_whole)
{
    double value;
    const char *rest, *cell = rl_csv_row_cell(row, rl_csv_row_find(header, RL_TITLES(title)));
    return rl_number_read(cell, (RlNumberStyle){0}, is_whole, &value, &rest) == RL_READING_NUMBER && !*rest ? value : 0;
}

/* Adds the table of BabelStream's --csv, if the text has one. */
static void read_csv(RlRegexes *regexes, const char *text, RlStreamRun *run)
{
    g_autofree char *unit = rl_regex_find(regexes, CSV_RATE, text);
    g_autofree char *title = g_strconcat("max_", unit, "_per_sec", NULL);
    g_autofree char *table = rl_regex_find(regexes, "^([^\\n]*" CSV_RATE "(?s:.*))", text);
    g_auto(RlCsvTable) csv;
    for (rl_csv_table_init(&csv, table ? table : ""); rl_csv_table_next(&csv);) {
        const char *name = rl_csv_row_cell(&csv.row, rl_csv_row_find(&csv.header, RL_TITLES("function")));
        double *rate = rl_title_equal(name, "Copy")    ? &run->copy
                       : rl_title_equal(name, "Mul")   ? &run->scale
                       : rl_title_equal(name, "Triad") ? &run->triad
                       : rl_title_equal(name, "Dot")   ? &run->dot
                                                       : NULL;
        if (!rate)
            continue;
        *rate = unit_bytes(unit) * number_under(&csv.header, &csv.row, title, false);
        run->bytes = 3 * number_under(&csv.header, &csv.row, "n_elements", true) *
                     number_under(&csv.header, &csv.row, "sizeof", true);
    }
}

/* False where the text has no result. */
static bool read_run(RlRegexes *regexes, const char *header, const char *text, RlStreamRun *run)
{
    g_autofree char *unit = rl_regex_find(regexes, header, text);
    const double bytes = unit ? unit_bytes(unit) : 0;
    *run = (RlStreamRun){
        .copy = bytes * highest(regexes, ROW("Copy"), text),
        .scale = bytes * highest(regexes, ROW("(?:Scale|Mul)"), text),
        .triad = bytes * highest(regexes, ROW("Triad"), text),
        .dot = bytes * highest(regexes, ROW("Dot"), text),
        .bytes = arrays_bytes(regexes, text),
        /* BabelStream's sum often fails in fp32 through rounding alone. */
        .failed = rl_regex_matches(regexes, "(?:Failed Validation|Validation failed) o[nf] (?:array )?[abc]\\[", text),
    };
    read_csv(regexes, text, run);
    return run->copy + run->triad + run->dot > 0;
}

static bool add_run(RlImport *import, const char *tool, const char *name, bool is_cpu, const RlStreamRun *run,
                    GError **error)
{
    RlFacts *facts = rl_import_facts(import, tool, name ? name : tool, is_cpu, RL_JOIN_ALWAYS, error);
    if (!facts)
        return false;
    facts->naming = name ? facts->naming : is_cpu ? RL_NAMING_SOME_CPU : RL_NAMING_NONE;
    g_array_append_vals(facts->streams, run, 1);
    return true;
}

static bool read_stream_run(RlImport *import, const char *text, GError **error)
{
    RlStreamRun run;
    if (!read_run(import->regexes, STREAM_HEADER, text, &run))
        return true;
    if (!rl_regex_matches(import->regexes, "\\bMPI\\b|\\branks\\b", text)) {
        run.threads = highest(import->regexes, "Number of Threads(?: counted| requested)? = (\\d+)", text);
        /* Built without OpenMP, it says nothing of threads between these two lines. */
        if (run.threads == 0 &&
            rl_regex_matches(import->regexes, "reported bandwidth\\.[-\\s>#]*Your clock granularity", text))
            run.threads = 1;
    }
    return add_run(import, "STREAM", NULL, true, &run, error);
}

static bool read_babel_run(RlImport *import, const char *text, GError **error)
{
    RlStreamRun run;
    if (!read_run(import->regexes, BABEL_HEADER, text, &run))
        return true;
    g_autofree char *name = rl_regex_find(
        import->regexes, "(?:Using (?:CUDA|HIP|OpenCL|SYCL|HC) device:? |CUDA Device \\d+: \")([^\\n\"]+)", text);
    const bool is_named = name && *name;
    return add_run(import, "BabelStream", is_named ? name : NULL, is_named && rl_names_a_cpu(import->regexes, name),
                   &run, error);
}

/* A file of several runs is split where the program starts to print; one without those lines is a single part. */
static bool read_stream(RlImport *import, const char *text, GError **error)
{
    return rl_facts_read_parts(import, text, "\\A|This system uses \\d+ bytes", read_stream_run, error);
}

static bool read_babel(RlImport *import, const char *text, GError **error)
{
    static const char banner[] = QUOTE "(?:Babel|GPU-)Stream ?$", using[] = "Using \\w+ device|CUDA Device \\d";
    return rl_facts_read_parts(import, text,
                               rl_regex_matches(import->regexes, banner, text)  ? banner
                               : rl_regex_matches(import->regexes, using, text) ? using
                                                                                : "\\A|^[^\\n]*" CSV_RATE,
                               read_babel_run, error);
}

const RlDeviceFormat rl_format_stream = {"STREAM", STREAM_HEADER, read_stream};
const RlDeviceFormat rl_format_babelstream = {"BabelStream", BABEL_HEADER "|" CSV_RATE, read_babel};
