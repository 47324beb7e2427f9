/* A CPU's hardware counters over a whole program or a marked region of it, as `perf stat` and likwid-perfctr give them.
 */
#pragma once

#include "import/profiles/profiler.h"

/* Its text is as that of an RlDeviceFormat. */
typedef struct {
    RlProfiler profiler;
    const char *signature; /* a regular expression that recognises its text */
    const char *work;      /* one that finds flops or bytes in it */
    bool (*read)(RlImport *import, const char *source, const char *text, GError **error);
} RlCounterFormat;

extern const RlCounterFormat rl_counters_perf, rl_counters_likwid;

/* Totals are over all calls and threads. NULL and 0 are unknown. */
typedef struct {
    const char *program, *region;
    const char *cpu; /* its name */
    double sockets, threads;
    double calls, seconds;
    RlCounts counts;
    bool is_of_any_precision; /* the counters do not tell fp32 from fp64 */
    bool lacks_avx512;        /* flops were counted, but not those of 512-bit instructions */
} RlMeasurement;

/* Completes an earlier measurement of the region that took as long and counted other things; else adds a step. */
bool rl_measurement_add(RlImport *import, const RlCounterFormat *format, const char *source,
                        const RlMeasurement *measurement, GError **error);

/* A line of CSV without the quotes and spaces that a spreadsheet puts round cells. The caller frees it. */
char *rl_counters_bare_line(RlRegexes *regexes, const char *line);

/* Marks the steps whose counters miss work on that CPU, which may be NULL. Appends what they lack, each after "; ". */
void rl_measurements_judge(const RlProfiledRun *run, const RlDevice *cpu, GString *remarks);
