/* What the steps of a probe share: the device, its buffers, and the figures so far. */
#pragma once

#include "kernels/probe.h"
#include "probes/probe.h"
#include "probes/sample.h"

/* The seeds with which the buffers are filled. */
enum {
    RL_SEED_A = 1,
    RL_SEED_B = 0x40000001,
    RL_SEED_C = 0x20000001
};

typedef struct {
    RlBackend *backend;
    const RlBackendInfo *info;
    const RlProbeOptions *options;
    RlDevice *device; /* what is reported and inherited, with the curves and the patterns */
    RlFigure measured[RL_KEY_COUNT];

    RlBuffer *out, *a, *b, *c;
    size_t size;                     /* of each of a, b and c: far beyond the caches */
    size_t out_words;                /* at least one for each thread that the device holds */
    uint32_t block;                  /* threads of an ordinary block: 1 on a CPU */
    uint32_t blocks;                 /* that fill the device */
    GPtrArray *roofs;                /* see roofs.h */
    bool busy;                       /* another process had the device, or it was throttled, at the last look */
    double capacity[RL_LEVEL_COUNT]; /* working set of all units that fits each cache found, else 0 */
} RlBench;

/* Chooses the sizes, and allocates and fills the buffers. Clear it after a failure too. */
bool rl_bench_init(RlBench *bench, RlBackend *backend, const RlProbeOptions *options, RlDevice *device, GError **error);
void rl_bench_clear(RlBench *bench);

/* Gives `a` its words back. */
bool rl_bench_refill(RlBench *bench, GError **error);

/* The largest cache that the driver or the catalogue knows of, or 0. */
double rl_bench_last_cache(const RlBench *bench);

/* The caches of L1 or L2 over which a sweep spreads its set: one for each core, or on a GPU, one. */
double rl_bench_private_caches(const RlBench *bench);

/* The granule of `size` in the streaming kernels. */
size_t rl_bench_granule(const RlBench *bench);

/* A task of the bandwidth.cl kernel `name` that goes over `size` once. */
RlProbeTask rl_bench_stream_task(const RlBench *bench, const char *name, size_t size, int distant, bool streaming);

/* A task of a kernel that has one index for each of `count` things. */
RlProbeTask rl_bench_indexed_task(const RlBench *bench, const char *name, size_t size, uint32_t parameter,
                                  size_t count);

/* Compiles the task's kernel and binds the buffers. */
bool rl_bench_bind(RlBench *bench, const RlProbeTask *task, RlOperation *operation, GError **error);
bool rl_bench_run(RlBench *bench, const RlProbeTask *task, GError **error);

bool rl_bench_get(RlBench *bench, RlBuffer *buffer, size_t first, uint32_t *words, size_t count, GError **error);
bool rl_bench_put(RlBench *bench, RlBuffer *buffer, size_t first, const uint32_t *words, size_t count, GError **error);

/* Looks whether the device is busy or throttled, and sets `busy`. */
void rl_bench_watch(RlBench *bench);

/* Keeps the faster of this figure and the key's earlier one. If either was disturbed, it might have won, so the figure
 * is marked. `sampled` may be NULL. */
void rl_bench_offer(RlBench *bench, RlKey key, double value, const RlSampled *sampled);

/* Reports and clears the error of a part that failed. */
void rl_bench_skip(RlBench *bench, const char *what, GError **error);
