/* What the steps of a probe share: the device, its buffers, and the figures so far. */
#pragma once

#include "kernels/probe.h"
#include "probes/probe.h"
#include "probes/sample.h"

/* The values of the define DISTANT. */
enum {
    RL_NEAR,
    RL_BEYOND_L1,
    RL_BEYOND_CACHES
};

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
    GArray *foreseen;                /* of RlKernelSpec, or NULL; see precompile.h */
    bool busy;                       /* another process had the device, or it was throttled, at the last check */
    double clock;                    /* of a GPU under an ordinary load; 0 before the first check */
    double capacity[RL_LEVEL_COUNT]; /* where the bandwidth of each cache found ends, else 0 */
    bool capacity_disturbed[RL_LEVEL_COUNT];
} RlBench;

/* Chooses the sizes, but allocates nothing on the device. */
void rl_bench_init(RlBench *bench, RlBackend *backend, const RlProbeOptions *options, RlDevice *device);

/* Allocates and fills the buffers, as large as there is room for. */
bool rl_bench_allocate(RlBench *bench, GError **error);

/* Frees the buffers and the roofs. */
void rl_bench_clear(RlBench *bench);

/* Restores the contents of `a` after a kernel has overwritten them. */
bool rl_bench_refill(RlBench *bench, GError **error);

/* The largest cache that the driver or the catalogue knows of, or 0. */
double rl_bench_last_cache(const RlBench *bench);

/* The number of L1 or L2 caches that a sweep's working set is divided among: one for each core, or 1 on a GPU. */
double rl_bench_private_caches(const RlBench *bench);

/* The granule of `size` in the streaming kernels. */
size_t rl_bench_granule(const RlBench *bench);

/* A task of the bandwidth.cl kernel `name` that goes over `size` once. */
RlProbeTask rl_bench_stream_task(const RlBench *bench, const char *name, size_t size, int distant, bool streaming);

/* The same on a GPU, with another tile. */
RlProbeTask rl_bench_tiled_task(const char *name, size_t size, int distant, int loads, uint32_t block);

/* A task of a kernel that has one index for each of `count` things. */
RlProbeTask rl_bench_indexed_task(const RlBench *bench, const char *name, size_t size, uint32_t parameter,
                                  size_t count);

/* Compiles the task's kernel and binds the buffers. */
bool rl_bench_bind(RlBench *bench, const RlProbeTask *task, RlOperation *operation, GError **error);
bool rl_bench_run(RlBench *bench, const RlProbeTask *task, GError **error);

bool rl_bench_get(RlBench *bench, RlBuffer *buffer, size_t first, uint32_t *words, size_t count, GError **error);
bool rl_bench_put(RlBench *bench, RlBuffer *buffer, size_t first, const uint32_t *words, size_t count, GError **error);

/* To five digits, which is more than any timing has. */
double rl_bench_round(double value);

/* Adds a point to a curve against bytes. */
void rl_bench_add_point(RlBench *bench, const char *curve, double bytes, RlDimension dimension, double value);

/* Keeps the faster of this figure and the key's earlier one. If the slower one was disturbed, the result is marked
 * as disturbed too, unless the slower one came later and was far slower. `sampled` may be NULL. */
void rl_bench_offer(RlBench *bench, RlKey key, double value, const RlSampled *sampled);

/* Reports and clears the error of a part that failed. */
void rl_bench_skip(RlBench *bench, const char *what, GError **error);
