/* Other people's matmuls and FFTs. Each library is a loadable module, so any of them may be missing. */
#pragma once

#include "backend/backend.h"
#include "kernels/probe.h"
#include "kernels/workload/workload.h"

typedef enum {
    RL_ROUTINE_MATMUL,
    RL_ROUTINE_FFT,
    RL_ROUTINE_COUNT,
} RlRoutine;

/* Dense, row-major and out of place; every extent, and the batch, fits an int.
 * A matmul of 8-bit elements has `b` transposed, and gives bf16 from fp8 and int32 from int8.
 * An FFT is forward unless `real_output`, is not normalised, and then may overwrite `a`. */
typedef struct {
    RlType type;
    RlBuffer *out, *a, *b;
    size_t batch;
    size_t m, n, k;
    size_t extents[3]; /* the last of `rank` is contiguous */
    int rank;
    bool real_input, real_output;
} RlTask;

enum {
    RL_MAX_PHASES = 3
};

/* A module exports one as `rl_library_class`. `open`, `prepare` and `execute` run as an RlCall, whose queue they get.
 * A function that a library does not need is NULL. */
typedef struct {
    unsigned types; /* bit 1 << RlType for each that it takes */
    /* What the plans on one device share. */
    void *(*open)(GError **error);
    void (*close)(void *shared);
    /* Fills `plan_size` zeroed bytes that start with an RlPlan. */
    size_t plan_size;
    bool (*prepare)(void *plan, void *queue, GError **error);
    bool (*execute)(void *plan, void *queue, GError **error);
    /* In its place on a CPU. Threads of the library's own would wander between cores, and their times with them. */
    RlSharedFunction *execute_part;
    /* Follows every `prepare`, even one that failed. */
    void (*release)(void *plan);
} RlLibraryClass;

typedef struct {
    const RlLibraryClass *class;
    void *shared;
    RlTask task;
    int threads; /* for `execute_part`: the device's units, or fewer after `prepare` */
    int phases;  /* that all threads do in step: 1, or more after `prepare` */
    RlSharedWork work;
    RlOperation operations[RL_MAX_PHASES]; /* that run it, one for each phase */
} RlPlan;

/* The libraries of one open back end, each loaded on first use. Free its plans, then it, then close the back end. */
typedef struct RlLibraries RlLibraries;

RlLibraries *rl_libraries_new(RlBackend *backend);
void rl_libraries_free(RlLibraries *libraries);

/* "cuBLAS", "KissFFT" ... */
const char *rl_library_name(RlApi api, RlRoutine routine);

/* Loads a library. RL_ERROR_UNSUPPORTED, with the remedy, where it is missing or lacks the type. */
bool rl_libraries_load(RlLibraries *libraries, RlRoutine routine, RlType type, GError **error);

/* The plan runs on `queue` alone. */
RlPlan *rl_plan_new(RlLibraries *libraries, RlRoutine routine, const RlTask *task, int queue, GError **error);
void rl_plan_free(RlPlan *plan);
