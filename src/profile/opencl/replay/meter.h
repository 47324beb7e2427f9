/* Adds up what simulated work-items do. Oclgrind runs them on one thread, while the replayer's waits. */
#pragma once

#include "profile/opencl/capture.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    RL_WORK_FP64,
    RL_WORK_FP32,
    RL_WORK_SPECIAL,
    RL_WORK_ATOMICS,
    RL_WORK_GLOBAL_BYTES,
    RL_WORK_LOCAL_BYTES,
    /* The distinct bytes of each argument's memory: those read, then those written. */
    RL_WORK_FIRST_TOUCHED,
    RL_WORK_COUNT = RL_WORK_FIRST_TOUCHED + 2 * RL_CAPTURE_MAX_ARGUMENTS,
} RlWorkPart;

typedef struct {
    double parts[RL_WORK_COUNT];
    uint64_t instructions;
    uint64_t address_sum; /* differs if other places were touched */
} RlWork;

/* The memory of a buffer or image argument. */
typedef struct {
    char *start; /* NULL for any other argument */
    size_t size;
    bool holds_integers;
    bool is_scrambled;                 /* loads get made-up values */
    size_t lowest[2], past_highest[2]; /* of the offsets read, and of those written */
} RlRegion;

typedef struct {
    RlRegion regions[RL_CAPTURE_MAX_ARGUMENTS];
    size_t region_count;
    bool scrambles_local;

    /* Of one run. */
    uint64_t instruction_limit;
    double group_share; /* the part of a work-group that runs, and so of its asynchronous copies */
    RlWork work;
    bool was_stopped; /* at a limit */
    bool has_strayed; /* outside its memory */
    char *failure;    /* Oclgrind's first other error, or NULL */
} RlMeter;

/* The plugin's calls carry no context, so a process has one meter. */
RlMeter *rl_meter(void);

/* Clears what is of one run. */
void rl_meter_start(uint64_t instruction_limit, double group_share);
