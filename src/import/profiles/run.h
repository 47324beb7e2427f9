/* One run of a program under a profiler: the tool's own metrics, summed by kernel and launch shape.
 * They become a trace only once every file is read, since one file may hold what another lacks. */
#pragma once

#include "import/format.h"
#include "import/profiles/metrics.h"
#include "import/profiles/span.h"
#include "trace/trace.h"

/* What a row of a table stands for. */
typedef enum {
    RL_ROW_ACTIVITY,
    RL_ROW_UNKNOWN_ACTIVITY, /* on the GPU, but of no RlActivityKind */
    RL_ROW_HOST_CALL,
} RlRowMeaning;

typedef struct {
    const char *name;
    RlRowMeaning meaning;
    RlActivityKind activity;
    bool pinned;
    double count;  /* of the launches that `metrics` are the means of */
    guint64 start; /* nanoseconds, or 0 if unknown */
    guint stream;  /* from 1, where `start` is rounded and may seem to overlap the stream's last launch; else 0 */
    RlMetricValues metrics;
} RlProfiledLaunch;

typedef struct {
    const char *name; /* the run's copy, so equal names are equal pointers */
    RlActivityKind activity;
    bool pinned;
    double grid, block, size;
    GArray *totals;
    bool estimated; /* it shares its counters with other shapes of the kernel */
} RlMetricGroup;

typedef struct {
    const RlProfiler *profiler;
    char *source;
    char *program; /* or NULL */
    char *gpu;     /* its name, or NULL */
    char *device;  /* what its table calls the GPU, or "" */
    guint table;   /* the same for the runs of one table */
    RlMetricValues gpu_metrics;
    GPtrArray *groups; /* RlMetricGroup, in the order of their first launches */
    GHashTable *index; /* of `groups` */
    GStringChunk *names;
    double left_out; /* activities that make no step */
    RlSpan *span;    /* NULL once a launch could not be placed in time */

    /* A trace of operators has these in place of groups. */
    RlTrace *trace;
    GPtrArray *steps; /* RlStep: those of its entries */
    bool has_shapes, is_of_host;

    /* A CPU's counters have a trace too, and `gpu` names the CPU. */
    bool has_cpu_counters, is_of_any_precision, lacks_avx512;
    double sockets; /* or 0 if unknown */
} RlProfiledRun;

RlProfiledRun *rl_profiled_run_new(const RlProfiler *profiler, const char *source);
void rl_profiled_run_free(RlProfiledRun *run);

/* Fails past the limit on steps. */
bool rl_profiled_run_add(RlProfiledRun *run, const RlProfiledLaunch *launch, GError **error);

/* The mean launch of a group; returns the number of launches. */
double rl_metric_group_mean(const RlMetricGroup *group, RlMetricValues *mean);

/* NULL where the file does not say enough of the GPU to give it roofs. Without an `id`, its name serves. */
RlDevice *rl_profiled_run_gpu(const RlImport *import, const RlProfiledRun *run, const char *id);

/* Fails if the run's GPU has another architecture than `claimed`, and notes lesser conflicts. */
bool rl_profiled_run_check_gpu(RlImport *import, const RlProfiledRun *run, const RlDevice *claimed, GError **error);

/* The width of that GPU's memory bus, which can be known where its name is not; or 0. */
double rl_profiled_run_memory_bus(const RlImport *import, const RlProfiledRun *run);

/* False too where the file does not give the GPU's architecture. */
bool rl_profiled_run_is_integrated(const RlImport *import, const RlProfiledRun *run);

/* Gives the run's kernels the metrics that only `from` has. False, with nothing changed, where they share no kernel. */
bool rl_profiled_run_complete(RlProfiledRun *run, const RlProfiledRun *from);

/* Adds the copies of a summary to the run's; those of the same name complete each other. */
void rl_profiled_run_take_copies(RlProfiledRun *run, const RlProfiledRun *from);

/* Makes one run of the reports that Nsight Systems or rocprof wrote for it, counting nothing twice. */
void rl_profiled_runs_merge_reports(RlImport *import);

/* Joins runs of the same kernels of which each has something that the other lacks: times, flops or bytes.
 * So too the passes in one log, which counted different things of the same launches. */
void rl_profiled_runs_join(GPtrArray *runs);
