/* Which tool wrote a file. */
#include "import/devices/facts.h"
#include "import/profiles/profiler.h"
#include "import/regex.h"

#include <string.h>

static const RlProfiler *const profilers[] = {&rl_profiler_nsight, &rl_profiler_nvprof};

/* A post or a log can hold the output of several of the last three. */
static const RlDeviceFormat *const formats[] = {
    &rl_format_clpeak_xml,  &rl_format_clpeak_json, &rl_format_clpeak_csv,  &rl_format_ert,
    &rl_format_devicequery, &rl_format_clinfo,      &rl_format_clpeak_text,
};

static const struct {
    const char *pattern;
    const char *cause;
} near_misses[] = {
    {"\\ANVR ", "is a report of Nsight Compute; export it with `ncu --import FILE --page raw --csv`"},
    {"\\ASQLite format",
     "is a database; from one of nvprof's, export a table with `nvprof -i FILE --csv --print-gpu-trace`"},
    {"\\A(?:PK\\x03\\x04|\\x1f)", "is an archive or a workbook; unpack it, or save it as CSV"},
    {"^=.*ERR_NVGPUCTRPERM", "holds no profile: the profiler was not allowed to read the counters"},
    {"^(?:=.*)?No kernels were profiled", "holds no profile: no kernels were profiled"},
    {"Metric Name\"?[,;\\t]|\"gpu__time_duration.sum\",",
     "is a profiler's table without the column that names the kernels"},
    {"^==PROF==|^ ?Section: ", "is output of Nsight Compute without a table in CSV; run `ncu` with `--csv`"},
    {"^=+\\d*=+ (?:NVPROF|Profiling)",
     "is output of nvprof without a table of kernels in CSV; run `nvprof` with `--csv`"},
    {"^ ?CUDA Device Query", "is output of deviceQuery without a device"},
    {"^ ?Number of platforms", "is output of clinfo without a device"},
};

/* Undoes what forums, word processors and terminals do to pasted text. Runs of spaces become one. */
static char *make_plain(const RlSource *source)
{
    static const struct {
        const char *from;
        char to;
    } changes[] = {
        {"\r\n", '\n'},  {"\r", '\n'},    {"\t", ' '},     {"\u00a0", ' '},
        {"\u201c", '"'}, {"\u201d", '"'}, {"\u201e", '"'}, {"\ufeff", ' '},
    };
    size_t length;
    const char *raw = rl_source_ahead(source, &length);
    char *text = g_utf8_make_valid(raw, (gssize)length), *out = text;
    for (const char *at = text; *at;) {
        char letter = *at;
        size_t taken = 1;
        for (size_t i = 0; !g_ascii_isprint(letter) && taken == 1 && i < G_N_ELEMENTS(changes); i++) {
            if (strncmp(at, changes[i].from, strlen(changes[i].from)) == 0) {
                letter = changes[i].to;
                taken = strlen(changes[i].from);
            }
        }
        at += taken;
        if (letter != ' ' || out == text || out[-1] != ' ')
            *out++ = letter;
    }
    *out = '\0';
    return text;
}

static bool is_ours(RlRegexes *regexes, const RlSource *source)
{
    size_t length;
    /* One of our keys, at the start of a line or inside braces. */
    return rl_regex_matches(regexes, "(?-i)^(?:units|clock):|(?:^|[{,] ?|^ +(?=\"))\"?(?:steps|extends|figures)\"? ?:",
                            rl_source_ahead(source, &length));
}

static const RlProfiler *find_profiler(const RlSource *source)
{
    g_auto(RlCsvRow) row;
    rl_csv_row_init(&row);
    size_t length;
    const char *at = rl_source_ahead(source, &length), *end = at + length;
    for (RlTextLine line; rl_line_take(&at, end, &line);)
        for (size_t i = 0; i < G_N_ELEMENTS(profilers); i++)
            if (rl_csv_row_split_header(&row, line, profilers[i]->is_header))
                return profilers[i];
    return NULL;
}

bool rl_import_recognises(RlImport *import, const RlSource *source)
{
    if (find_profiler(source))
        return true;
    if (is_ours(import->regexes, source))
        return false;
    g_autofree char *text = make_plain(source);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (rl_regex_matches(import->regexes, formats[i]->signature, text))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(near_misses); i++)
        if (rl_regex_matches(import->regexes, near_misses[i].pattern, text))
            return true;
    return false;
}

static bool has_read_a_device(const RlImport *import)
{
    for (guint i = 0; i < import->facts->len; i++)
        if (((const RlFacts *)import->facts->pdata[i])->report == import->reports)
            return true;
    return false;
}

static bool read_devices(RlImport *import, const RlSource *source, GError **error)
{
    const char *name = rl_source_name(source), *tool = NULL;
    g_autofree char *text = make_plain(source);
    size_t length;
    rl_source_ahead(source, &length);
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!rl_regex_matches(import->regexes, formats[i]->signature, text))
            continue;
        if (length >= RL_SOURCE_WINDOW)
            return rl_fail(error, RL_ERROR_INPUT, "%s is larger than the limit of %d MiB for output of %s", name,
                           RL_SOURCE_WINDOW >> 20, formats[i]->tool);
        import->reports++;
        tool = formats[i]->tool;
        if (!formats[i]->read(import, text, error)) {
            g_prefix_error(error, "%s: ", name);
            return false;
        }
        found |= has_read_a_device(import);
    }
    if (found) {
        rl_import_merge_chips(import);
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(near_misses); i++)
        if (rl_regex_matches(import->regexes, near_misses[i].pattern, text))
            return rl_fail(error, RL_ERROR_INPUT, "%s %s", name, near_misses[i].cause);
    if (tool)
        return rl_fail(error, RL_ERROR_INPUT, "%s looks like output of %s, and describes no device", name, tool);
    return rl_fail(
        error, RL_ERROR_INPUT,
        "%s is %s; expected output of deviceQuery, clinfo, clpeak or ERT, or the CSV of Nsight Compute or nvprof", name,
        length == 0 ? "empty" : "in no known format");
}

bool rl_import_read_source(RlImport *import, RlSource *source, GError **error)
{
    const RlProfiler *profiler = find_profiler(source);
    if (profiler)
        return rl_profiler_read(profiler, import, source, error);
    if (is_ours(import->regexes, source))
        return rl_fail(error, RL_ERROR_INPUT, "%s is a file of roofline's own, which needs no import",
                       rl_source_name(source));
    return read_devices(import, source, error);
}
