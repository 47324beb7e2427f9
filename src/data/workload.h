/* A workload with its formulas evaluated. Sizes are doubles that hold whole numbers. */
#pragma once

#include "data/device.h"

typedef enum {
    RL_PRECISION_FP64,
    RL_PRECISION_FP32,
    RL_PRECISION_TF32,
    RL_PRECISION_FP16,
    RL_PRECISION_BF16,
    RL_PRECISION_FP8,
    RL_PRECISION_INT32,
    RL_PRECISION_INT8,
} RlPrecision;

typedef enum {
    RL_TIMING_WALL,
    RL_TIMING_LOOP,
    RL_TIMING_DEVICE,
    RL_TIMING_FIRST,
} RlTiming;

typedef enum {
    RL_IMPLEMENTATION_LIBRARY,
    RL_IMPLEMENTATION_TILED,
    RL_IMPLEMENTATION_NAIVE,
} RlImplementation;

typedef enum {
    RL_TRANSFORM_C2C,
    RL_TRANSFORM_R2C,
    RL_TRANSFORM_C2R,
} RlTransform;

typedef enum {
    RL_STEP_FFT,
    RL_STEP_MATMUL,
    RL_STEP_KERNEL, /* `kernel`, and every kind that is a file of formulas */
    RL_STEP_UPLOAD,
    RL_STEP_DOWNLOAD,
    RL_STEP_ALLOC,
    RL_STEP_FREE,
} RlStepType;

extern const char *const rl_precision_names[];
extern const char *const rl_timing_names[];
extern const char *const rl_implementation_names[];
extern const char *const rl_transform_names[];
extern const char *const rl_step_type_names[];

/* Bytes of one real element. */
double rl_precision_size(RlPrecision precision);

enum {
    RL_FFT_MAX_RANK = 3
};

/* Out of place. The last extent is the contiguous one. */
typedef struct {
    double extents[RL_FFT_MAX_RANK];
    int rank;
    double batch;
    RlTransform transform;
} RlFft;

/* C (m by n) = A (m by k) times B (k by n). */
typedef struct {
    double m, n, k, batch;
    double tile; /* side of a textbook kernel's block */
} RlMatmul;

/* Any kernel by its totals. 0 means not stated. */
typedef struct {
    double flops;          /* in all: on the vector pipe of the step's precision, unless `by_pipe` shares them out */
    const double *by_pipe; /* RL_PIPE_COUNT totals, if `flops` was a map; else NULL. A split keeps the whole's */
    double read, written;  /* bytes that the kernel needs, each once */
    double footprint;      /* distinct bytes touched: less than read + written for work in place */
    double l1, l2;         /* bytes through those caches */
    double shared_traffic; /* bytes, without conflicts */
    double conflicts;      /* mean ways of a shared access: 1 is free of conflicts */
    double elements;       /* items that the threads share out */
    double per_thread;     /* items that a thread covers at most */
    double threads, block;
    double registers;      /* a thread */
    double shared;         /* bytes a block */
    double chains;         /* independent operations a thread */
    double stride;         /* of the reads, in elements */
    double launches;       /* dependent launches that the work takes */
    double barriers;       /* that each block passes */
    double extra_launches; /* small ones after it, such as those that finish a sum */
    bool uncounted;        /* some of its work is unknown, so the flops are a lower bound */
    bool estimated;        /* the totals come from other launches of the same kernel */
    bool replayed;         /* its profiled time comes from a replay under the counters */
} RlKernel;

typedef struct {
    double bytes;
    bool pinned;
} RlTransfer;

/* A measured time, byte rate, flop rate or rate of passes; of repeats, the two extremes. */
typedef struct {
    const char *device; /* as typed, or NULL for whichever device is analysed */
    RlDimension dimension;
    double fastest, slowest;
    int repeats;
    bool of_profiled; /* `device` is the name of the workload's `profiled_on`, which no catalogue need know */
    const RlNode *node;
} RlMeasured;

typedef struct {
    const RlMeasured *items;
    size_t count;
} RlMeasuredList;

typedef struct {
    RlStepType type;
    const char *kind; /* "fft", "pixel-add", "upload" ... */
    const char *name; /* the user's, else `kind` */
    RlPrecision precision;
    RlImplementation implementation;
    double count;    /* times that it runs in a row; `measured` covers them all */
    int stream;      /* from 0, or -1 to be split over the workload's `streams` */
    double profiled; /* seconds that all `count` runs took on the workload's `profiled_on`, or 0 */
    union {
        RlFft fft;
        RlMatmul matmul;
        RlKernel kernel;
        RlTransfer transfer; /* also of alloc and free */
    };
    const RlVariable *arguments; /* the keys of a kind that is a file, such as `elements` */
    size_t argument_count;
    RlMeasuredList measured;
} RlStep;

/* What a profile saw between the steps. Seconds, except for the two counts. */
typedef struct {
    double span; /* from the first operation on the device to the last, less the time spent counting; or 0 */
    double idle, gaps, longest_gap;
    double waits, waited; /* of the host */
} RlRecording;

/* A plain value: to try a change, copy it and its steps. What it points to belongs to its RlWorkloads. */
typedef struct {
    const char *name;
    const char *description; /* or NULL */
    RlTiming timing;
    int streams;
    double repeat;
    const RlStep *steps;
    size_t step_count;
    RlMeasuredList measured;
    const RlDevice *profiled_on; /* whose measured efficiency the `profiled` steps carry over, or NULL */
    RlRecording recording;
    const RlNode *document; /* what it was evaluated from */
} RlWorkload;

/* Owns workloads. */
typedef struct RlWorkloads RlWorkloads;

RlWorkloads *rl_workloads_new(void);
void rl_workloads_free(RlWorkloads *workloads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlWorkloads, rl_workloads_free)

size_t rl_workloads_count(const RlWorkloads *workloads);
const RlWorkload *rl_workloads_get(const RlWorkloads *workloads, size_t index);

/* Adds what command-line words name: each file, "-", shipped name or step kind, with the KEY=VALUE words after it. */
bool rl_workloads_add_words(RlWorkloads *workloads, const char *const *words, GError **error);

/* Adds the documents of YAML text. `overrides` is a list of "KEY=VALUE", or NULL. */
bool rl_workloads_add_text(RlWorkloads *workloads, const char *text, size_t length, const char *source,
                           const char *const *overrides, GError **error);

/* Whether KEY is a parameter, a top-level key, or a key that one of the steps takes. */
bool rl_workload_has_key(const RlWorkload *workload, const char *key);

/* `workload` evaluated again with KEY set. `owner` keeps the result, without listing it. */
const RlWorkload *rl_workload_with(RlWorkloads *owner, const RlWorkload *workload, const char *key, const char *value,
                                   GError **error);

/* The sorted names (char *) of the shipped workloads, and of all step kinds. */
GPtrArray *rl_workload_shipped_names(void);
GPtrArray *rl_step_kind_names(void);

/* An argument of a kind that is a file, or 0. */
double rl_step_argument(const RlStep *step, const char *name);

/* Part `part` of a step split `parts` ways, as `streams` does. False where that part is empty. */
bool rl_step_split(const RlStep *step, int parts, int part, RlStep *piece);

/* Writes a document with evaluated sizes that loads as the same workload. For `profile` and `import`. */
void rl_workload_append_yaml(const RlWorkload *workload, GString *out);

/* Writes the document as it was typed, formulas kept, with `seconds` as its `measured` for `device`. For `run`. */
void rl_workload_append_measured(const RlWorkload *workload, const char *device, double seconds, GString *out);
