/* A back end that computes each time from planted figures, and each result from the kernels' contracts. */
#pragma once

#include "backend/backend.h"
#include "device/key.h"

enum {
    PLANTED_READS_IN_FLIGHT = 16 /* on each unit */
};

/* A unit makes one atomic a cycle, unless they all go to one counter. */
enum {
    PLANTED_SPECIAL_LANES = 16,
    PLANTED_HALF_SUMS_GAIN = 2,
    PLANTED_CONTENDED_CYCLES = 3,
};

typedef struct {
    double size, rate, latency; /* a size of 0 leaves a cache out */
    double said;                /* the size that the driver reports, or 0 */
} PlantedLevel;

typedef struct {
    const char *identity;
    bool is_cpu;
    int units;
    double clock, fp32, fp64, tensor_fp16;
    double watts;
    PlantedLevel levels[RL_LEVEL_COUNT]; /* L1's size is of one unit */
    bool replaces_at_random;             /* else a set that is too large misses altogether */
    double remote_latency;               /* what the other socket's memory adds */
    double write_rate, copy_rate, pins;
    double link_rate, launch_gap, host_launch;
    int registers;
    double free_memory, allocatable; /* what the driver says, and what it gives if that is less */

    double noise;        /* every time is longer by up to this share, and one in ten by far more */
    int busy_runs;       /* another process takes half of the device for this many runs */
    int swing_period;    /* the first six runs of each such number are 5% faster; or 0 */
    const char *offline; /* the CPUs that are turned off, or NULL */
    bool is_shared;      /* the driver reports another process, which takes no time slices */
    const char *broken;  /* a kernel that does not compile */
    const char *idle;    /* a kernel that does nothing, very fast */

    const RlBackendInfo *like; /* gives a GPU its architecture and types, or NULL */

    /* Outputs. */
    double longest_launch;
    GHashTable *texts; /* gains the whole text of each program that is compiled, unless it is NULL */
    int late_texts;    /* those of them that were first asked for once there were buffers */
} Planted;

Planted planted_gpu(void);
Planted planted_cpu(void);

/* `device` must outlive the back end. */
RlBackend *simulated_open(Planted *device, guint32 seed);
