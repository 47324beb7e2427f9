/* What a format provides, and what it reads into. */
#pragma once

#include "core/source.h"
#include "import/import.h"
#include "import/regex.h"

enum {
    RL_IMPORT_MAX_DEVICES = 1024
};

struct RlImport {
    const RlContext *context;
    RlRegexes *regexes;
    GPtrArray *facts;       /* RlFacts: one for each device */
    GPtrArray *runs;        /* RlProfiledRun: one for each profiled program and GPU */
    GPtrArray *notes;       /* char * */
    RlWorkloads *operators; /* keeps what the steps of the runs point to; or NULL */
    guint reports;          /* of devices, read so far */
    guint measurements;     /* by a CPU's counters, read so far */
};

void rl_import_note(RlImport *import, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A profiler's table, read line by line. */
typedef struct RlProfiler RlProfiler;
extern const RlProfiler rl_profiler_nsight, rl_profiler_nsys, rl_profiler_nvprof, rl_profiler_rocprof;

/* A description of devices, read whole. Its text is valid UTF-8, with plain spaces, quotes and line ends. */
typedef struct {
    const char *tool;
    const char *signature; /* a regular expression that recognises its text */
    bool (*read)(RlImport *import, const char *text, GError **error);
} RlDeviceFormat;

extern const RlDeviceFormat rl_format_devicequery, rl_format_clinfo, rl_format_clpeak_text, rl_format_clpeak_xml,
    rl_format_clpeak_json, rl_format_clpeak_csv, rl_format_ert, rl_format_lscpu_text, rl_format_lscpu_json,
    rl_format_smi_table, rl_format_smi_query, rl_format_smi_list, rl_format_smi_csv, rl_format_stream,
    rl_format_babelstream;

/* Whether another tool wrote the source. False for a file of our own. Consumes nothing. */
bool rl_import_recognises(RlImport *import, const RlSource *source);

bool rl_import_read_source(RlImport *import, RlSource *source, GError **error);

/* Of devices with `names`, the one that `pick` means; else -1, and a message that lists them. */
int rl_import_pick(const char *id, const char *pick, const GPtrArray *names, GError **error);

/* The GPU that a profile describes, as a list of one. */
GPtrArray *rl_import_profiled_devices(const RlImport *import, const char *id, GError **error);
