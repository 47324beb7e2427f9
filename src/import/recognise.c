/* Which tool wrote a file. */
#include "import/counters/measurement.h"
#include "import/devices/facts.h"
#include "import/profiles/profiler.h"
#include "import/pytorch/pytorch.h"
#include "import/regex.h"

#include <string.h>

/* rocprof's titles would pass for Nsight Compute's. */
static const RlProfiler *const profilers[] = {&rl_profiler_rocprof, &rl_profiler_nsight, &rl_profiler_nsys,
                                              &rl_profiler_nvprof};

#define NSYS_EXPORT "nsys stats --report cuda_gpu_trace --format csv FILE > trace.csv"

/* The profilers' own files, with the commands that export them. The first that fits counts. */
static const struct {
    const char *start, *part; /* of the file */
    const char *what, *command;
} binaries[] = {
    {"NVR ", "", "a report of Nsight Compute", "ncu --import FILE --page raw --csv > kernels.csv"},
    {"NVIDIA Tegra Profiler Report", "", "a report of Nsight Systems", NSYS_EXPORT},
    {"SQLite format", "StringIds", "a database of Nsight Systems", NSYS_EXPORT},
    {"SQLite format", "rocpd_", "a database of rocprofv3", "rocpd convert -i FILE --output-format csv"},
    {"SQLite format", "", "a database, perhaps of nvprof",
     "nvprof -i FILE --csv --print-gpu-trace --log-file trace.csv"},
};

/* A post or a log can hold the output of several of these. */
static const RlDeviceFormat *const formats[] = {
    &rl_format_clpeak_xml, &rl_format_clpeak_json, &rl_format_clpeak_csv, &rl_format_ert,        &rl_format_devicequery,
    &rl_format_clinfo,     &rl_format_clpeak_text, &rl_format_lscpu_text, &rl_format_lscpu_json, &rl_format_smi_query,
    &rl_format_smi_csv,    &rl_format_smi_list,    &rl_format_smi_table,  &rl_format_stream,     &rl_format_babelstream,
};

static const RlCounterFormat *const counter_formats[] = {&rl_counters_likwid, &rl_counters_perf};

static const struct {
    const char *pattern;
    const char *cause;
} near_misses[] = {
    {"\\A(?:PK\\x03\\x04|\\x1f)", "is an archive or a workbook; unpack it, or save it as CSV"},
    {"^=.*ERR_NVGPUCTRPERM", "holds no profile: the profiler was not allowed to read the counters"},
    {"^(?:=.*)?No kernels were profiled", "holds no profile: no kernels were profiled"},
    {"Metric Name\"?[,;\\t]|\"gpu__time_duration.sum\",",
     "is a profiler's table without the column that names the kernels"},
    {"^==PROF==|^ ?Section: ", "is output of Nsight Compute without a kernel's heading and metrics"},
    {"Self CPU %.*Self CPU",
     "is a table of PyTorch's profiler; save its trace with `export_chrome_trace(\"trace.json\")`"},
    {"does not contain (?:CUDA kernel|GPU trace) data", "holds no profile: Nsight Systems recorded no kernels"},
    {"Total Time.{0,12}(?:Num Calls|Instances)|Executing '\\w+' stats report",
     "is output of Nsight Systems without a whole table of kernels; export one with `" NSYS_EXPORT "`"},
    {"^=+\\d*=+ (?:NVPROF|Profiling)", "is output of nvprof without a table of kernels"},
    {"^ ?CUDA Device Query", "is output of deviceQuery without a device"},
    {"^ ?BogoMIPS ?:",
     "is /proc/cpuinfo, or output of lscpu that is cut short or not in English; run `LC_ALL=C lscpu`"},
    {"NVIDIA-SMI has failed|NVIDIA-SMI \\d|NVSMI LOG|<nvidia_smi_log>",
     "is output of nvidia-smi without a GPU's name, or as XML; run `nvidia-smi -q`"},
    {"memory\\.total \\[MiB\\]", "is CSV of nvidia-smi without the column `name`, or with tabs; run `nvidia-smi -q`"},
    {"^Event[,;]Counter|Event \\| Counter",
     "is output of likwid-perfctr without metrics; measure a group, such as `-g MEM_DP`"},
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

/* `other_than` may be NULL. */
static const RlProfiler *find_profiler_of_text(RlRegexes *regexes, const RlSource *source, const RlProfiler *other_than)
{
    size_t length;
    const char *text = rl_source_ahead(source, &length);
    g_autofree char *plain = rl_text_plain(regexes, (RlTextLine){text, length});
    for (size_t i = 0; i < G_N_ELEMENTS(profilers); i++)
        if (profilers[i]->text && profilers[i] != other_than &&
            rl_regex_matches(regexes, profilers[i]->text->signature, plain ? plain : text))
            return profilers[i];
    return NULL;
}

/* Fails for a profiler's own file, with the command that exports it. */
static bool check_not_binary(const RlSource *source, GError **error)
{
    size_t length;
    const char *text = rl_source_ahead(source, &length);
    for (size_t i = 0; i < G_N_ELEMENTS(binaries); i++) {
        if (!g_str_has_prefix(text, binaries[i].start) || !strstr(text, binaries[i].part))
            continue;
        g_autofree char *quoted = g_shell_quote(rl_source_name(source));
        g_autoptr(GString) command = g_string_new(binaries[i].command);
        g_string_replace(command, "FILE", quoted, 1);
        return rl_fail(error, RL_ERROR_INPUT, "%s is %s; export it with `%s`", rl_source_name(source), binaries[i].what,
                       command->str);
    }
    return true;
}

/* A benchmark of a device that ran under a plain `perf stat` still describes the device. */
static const RlCounterFormat *find_counters(RlRegexes *regexes, const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(counter_formats); i++) {
        if (!rl_regex_matches(regexes, counter_formats[i]->signature, text))
            continue;
        bool describes_device = false;
        for (size_t k = 0; k < G_N_ELEMENTS(formats); k++)
            describes_device |= rl_regex_matches(regexes, formats[k]->signature, text);
        if (!describes_device || rl_regex_matches(regexes, counter_formats[i]->work, text))
            return counter_formats[i];
    }
    return NULL;
}

bool rl_import_recognises(RlImport *import, const RlSource *source)
{
    if (!check_not_binary(source, NULL) || rl_pytorch_recognises(import->regexes, source) || find_profiler(source))
        return true;
    if (is_ours(import->regexes, source))
        return false;
    if (find_profiler_of_text(import->regexes, source, NULL))
        return true;
    g_autofree char *text = make_plain(source);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (rl_regex_matches(import->regexes, formats[i]->signature, text))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(near_misses); i++)
        if (rl_regex_matches(import->regexes, near_misses[i].pattern, text))
            return true;
    return find_counters(import->regexes, text) != NULL;
}

static bool has_read_a_device(const RlImport *import)
{
    for (guint i = 0; i < import->facts->len; i++)
        if (((const RlFacts *)import->facts->pdata[i])->report == import->reports)
            return true;
    return false;
}

static bool check_size(const RlSource *source, const char *tool, GError **error)
{
    size_t length;
    rl_source_ahead(source, &length);
    return length < RL_SOURCE_WINDOW ||
           rl_fail(error, RL_ERROR_INPUT, "%s is larger than the limit of %d MiB for output of %s",
                   rl_source_name(source), RL_SOURCE_WINDOW >> 20, tool);
}

static bool read_counters(RlImport *import, const RlCounterFormat *format, const RlSource *source, const char *text,
                          GError **error)
{
    const guint before = import->measurements;
    if (!check_size(source, format->profiler.tool, error))
        return false;
    if (!format->read(import, rl_source_name(source), text, error)) {
        g_prefix_error(error, "%s: ", rl_source_name(source));
        return false;
    }
    return import->measurements > before ||
           rl_fail(error, RL_ERROR_INPUT, "%s is output of %s without a time, flops or DRAM bytes; %s",
                   rl_source_name(source), format->profiler.tool, format->profiler.advice);
}

/* The formats that are read whole. */
static bool read_report(RlImport *import, const RlSource *source, GError **error)
{
    const char *name = rl_source_name(source), *tool = NULL;
    g_autofree char *text = make_plain(source);
    size_t length;
    rl_source_ahead(source, &length);
    const RlCounterFormat *counters = find_counters(import->regexes, text);
    if (counters)
        return read_counters(import, counters, source, text, error);
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!rl_regex_matches(import->regexes, formats[i]->signature, text))
            continue;
        if (!check_size(source, formats[i]->tool, error))
            return false;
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
    return rl_fail(error, RL_ERROR_INPUT,
                   "%s is %s; expected output of deviceQuery, clinfo, nvidia-smi, lscpu, clpeak, ERT, STREAM or "
                   "BabelStream, or a profile by Nsight Compute, "
                   "Nsight Systems, nvprof, rocprof, PyTorch, perf stat or likwid-perfctr",
                   name, length == 0 ? "empty" : "in no known format");
}

bool rl_import_read_source(RlImport *import, RlSource *source, GError **error)
{
    if (!check_not_binary(source, error))
        return false;
    if (rl_pytorch_recognises(import->regexes, source))
        return rl_pytorch_read(import, source, error);
    const RlProfiler *profiler = find_profiler(source);
    if (profiler)
        return rl_profiler_read(profiler, import, source, error);
    if (is_ours(import->regexes, source))
        return rl_fail(error, RL_ERROR_INPUT, "%s is a file of roofline's own, which needs no import",
                       rl_source_name(source));
    profiler = find_profiler_of_text(import->regexes, source, NULL);
    const RlProfiler *other = profiler ? find_profiler_of_text(import->regexes, source, profiler) : NULL;
    if (other)
        rl_import_note(import,
                       "%s holds output of both %s and %s; the second is left out, so put it in a file of its own",
                       rl_source_name(source), profiler->tool, other->tool);
    return profiler ? rl_profiler_read_text(profiler, import, source, error) : read_report(import, source, error);
}
