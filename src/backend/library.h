/* Vendor and third-party libraries for the steps that have one. Each is a loadable module, so any may be missing. */
#pragma once

#include "backend/backend.h"
#include "kernels/workload/workload.h"

/* Raise it with every change to a type that a library's module sees, those of backend.h included. */
#define RL_LIBRARY_VERSION 5

typedef enum {
    RL_ROUTINE_MATMUL,
    RL_ROUTINE_FFT,
    RL_ROUTINE_CONV,
    RL_ROUTINE_ATTENTION,
    RL_ROUTINE_SOFTMAX,
    RL_ROUTINE_LAYERNORM,
    RL_ROUTINE_SCAN,
    RL_ROUTINE_SORT,
    RL_ROUTINE_HISTOGRAM,
    RL_ROUTINE_SPMV,
} RlRoutine;

/* In the environment. A value of NULL unsets it. */
typedef struct {
    const char *name, *value;
} RlEnvironmentVariable;

enum {
    RL_MAX_VARIABLES = 2,
    RL_OWN_ARRAYS = 2,
};

/* One of a back end's libraries. The first in its list that matches is used, and an entry without a file ends it. */
typedef struct RlLibraryEntry {
    RlRoutine routine;
    RlModuleEntry module;   /* which exports `rl_library_ops` */
    const char *precisions; /* that it takes, for a message */
    unsigned only_for;      /* bit 1 << RlType for each that it is chosen for; 0 for any */
    /* Address space that it maps for each thread. State it for a library that cannot report a lack of it. */
    double thread_bytes;
    /* Optional: the variables that the library reads as it loads. They hold for that time alone. */
    void (*set_variables)(RlEnvironmentVariable variables[RL_MAX_VARIABLES]);
} RlLibraryEntry;

/* The `module` of a library that comes with `package`, a string literal. */
#define RL_LIBRARY_MODULE(file, title, package)                   \
    {                                                             \
        file, title, "install " package, "install " package, NULL \
    }

/* Dense, row-major and out of place; every extent, and the batch, fits an int.
 * A matmul of 8-bit elements has `b` transposed, and gives bf16 from fp8 and int32 from int8.
 * An FFT is forward unless `real_output`, is not normalised, and then may overwrite `a`. */
typedef struct {
    RlRoutine routine;
    RlType type;
    RlElement element; /* for an integer that is no RlType, of which `type` is the nearest */
    RlBuffer *out, *a, *b, *c, *own[RL_OWN_ARRAYS];
    size_t batch;
    size_t m, n, k;
    size_t extents[3]; /* the last of `rank` is contiguous */
    int rank;
    bool real_input, real_output;
    bool is_for_graph;                  /* it will be captured, so it should allocate nothing when it runs */
    _Alignas(double) char details[160]; /* room for the struct of any other routine, from backend/routines; see
                                           RL_DETAILS() */
} RlLibraryTask;

#define RL_DETAILS(Type, task) \
    (G_STATIC_ASSERT_EXPR(sizeof(Type) <= sizeof((task)->details)), (Type *)(void *)(task)->details)

enum {
    RL_MAX_PHASES = 19 /* of an FFT of reals in three dimensions, each by Bluestein's algorithm */
};

/* A module exports one as `rl_library_ops`. `open`, `prepare` and `execute` run as an RlCall, whose queue they get.
 * A function that a library does not need is NULL. */
typedef struct {
    int version;    /* RL_LIBRARY_VERSION; the first member in every version */
    unsigned types; /* bit 1 << RlType for each that it takes */
    /* What the plans on one device share. */
    void *(*open)(GError **error);
    void (*close)(void *shared);
    /* Fills `plan_size` zeroed bytes that start with an RlLibraryPlan. */
    size_t plan_size;
    bool (*prepare)(void *plan, void *queue, GError **error);
    bool (*execute)(void *plan, void *queue, GError **error);
    /* Replaces `execute` on a CPU, where each pinned thread calls it. A library's own threads would migrate between
     * cores, and make the times unsteady. */
    RlSharedFunction *execute_part;
    /* Follows every `prepare`, even one that failed. */
    void (*release)(void *plan);
} RlLibraryOps;

typedef struct {
    const RlLibraryOps *ops;
    void *shared;
    RlLibraryTask task;
    const RlBackendInfo *info;
    int threads; /* on a CPU: its cores, or fewer after `prepare` */
    int phases;  /* that all threads do in step: 1, or more after `prepare` */
    RlSharedWork work;
    RlOperation operations[RL_MAX_PHASES]; /* that run it, one for each phase */
} RlLibraryPlan;

/* The libraries of one open back end, each loaded on first use. Free its plans, then it, then close the back end. */
typedef struct RlLibraries RlLibraries;

RlLibraries *rl_libraries_new(RlBackend *backend);
void rl_libraries_free(RlLibraries *libraries);

/* "cuBLAS", "OpenBLAS" ..., whether or not it was built. NULL if the back end has no library for the routine. */
const char *rl_library_name(const RlBackend *backend, RlRoutine routine, RlType type);

/* Loads a library. RL_ERROR_UNSUPPORTED, with the remedy, where it is missing or lacks the type. */
bool rl_libraries_load(RlLibraries *libraries, RlRoutine routine, RlType type, GError **error);

/* The plan runs on `queue` alone. */
RlLibraryPlan *rl_library_plan_new(RlLibraries *libraries, RlRoutine routine, const RlLibraryTask *task, int queue,
                                   GError **error);
void rl_library_plan_free(RlLibraryPlan *plan);
