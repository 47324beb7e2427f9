/* One step of a workload, with its formulas evaluated. Sizes are doubles that hold whole numbers. */
#pragma once

#include "core/family.h"
#include "core/yaml.h"
#include "device/key.h"
#include "workload/managed.h"

typedef enum {
    RL_PRECISION_FP64,
    RL_PRECISION_FP32,
    RL_PRECISION_TF32,
    RL_PRECISION_FP16,
    RL_PRECISION_BF16,
    RL_PRECISION_FP8,
    RL_PRECISION_INT32,
    RL_PRECISION_INT8,
    RL_PRECISION_UINT8,
    RL_PRECISION_INT16,
    RL_PRECISION_UINT16,
    RL_PRECISION_INT64,
    RL_PRECISION_FP4,
    RL_PRECISION_COUNT,
    RL_LIBRARY_PRECISIONS = RL_PRECISION_INT8 + 1, /* the first ones, for each of which a library has its own matmul */
} RlPrecision;

typedef enum {
    RL_IMPLEMENTATION_LIBRARY,
    RL_IMPLEMENTATION_TILED,
    RL_IMPLEMENTATION_NAIVE,
} RlImplementation;

#define RL_PRECISION_NAMES \
    "fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "int32", "int8", "uint8", "int16", "uint16", "int64", "fp4"

extern const char *const rl_precision_names[];
extern const char *const rl_implementation_names[];

/* Bytes of one real element. */
double rl_precision_size(RlPrecision precision);

/* The type of a pipe's operands. */
RlPrecision rl_pipe_precision(RlPipe pipe);

bool rl_precision_is_integer(RlPrecision precision);

/* The one of the first RL_LIBRARY_PRECISIONS whose library kernels are most like those for `precision`. */
RlPrecision rl_precision_in_library(RlPrecision precision);

typedef struct RlKernelForms RlKernelForms;
typedef struct RlLoop RlLoop; /* workload/loop.h */

/* Any kernel by its totals. 0 means not stated. */
typedef struct {
    double flops;          /* in all: on the vector pipe of the step's precision, unless `by_pipe` shares them out */
    const double *by_pipe; /* RL_PIPE_COUNT totals, if `flops` was a map; else NULL. A split keeps the whole's */
    double read, written;  /* bytes that the kernel needs, each once */
    double footprint;      /* distinct bytes touched: less than read + written for work in place */
    double l1, l2, l3;     /* bytes through those caches */
    double special;        /* divides, roots and transcendentals, beside the flops */
    double atomics;        /* on global memory */
    double counters;       /* that the atomics share; 0 if no two meet */
    double reloaded;       /* bytes that neighbouring threads load again, of which L1 serves a part */
    double scattered;      /* stores that each go to a cache line of their own */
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
    double flops_error;    /* the likely relative error of sampled flops; 0 if they are exact */
    double bytes_error;    /* likewise, of `read` plus `written` */
    bool sampled;          /* the totals come from counters read on a timer; the flops are estimates from pipe loads */
    bool counted;          /* `read` and `written` are DRAM traffic from counters, which says nothing of its arrays */
    bool uncounted;        /* some of its work is unknown, so the flops are a lower bound */
    bool estimated;        /* the totals come from other launches of the same kernel */
    bool replayed;         /* its profiled time comes from a replay under the counters */
    const RlKernelForms *forms; /* of a kind that is a file, where the step is tuned; else NULL */
    const RlLoop *loop;         /* of a CPU program's profile; else NULL. A split keeps the whole's */
} RlKernel;

/* The totals that a kind's formulas gave, before any split or change of type. */
struct RlKernelForms {
    RlKernel naive, tuned;
};

/* Multiplies every total of bytes. */
void rl_kernel_scale_bytes(RlKernel *kernel, double factor);

typedef enum {
    RL_HOST_PAGEABLE,
    RL_HOST_PINNED,
    RL_HOST_MANAGED, /* one array for both sides, whose pages move to the side that touches them */
} RlHostMemory;

/* A copy between host and device, or an allocation. */
typedef struct {
    double bytes;
    RlHostMemory host;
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

enum {
    RL_MAX_OPERANDS = 8 /* inputs of a step, and likewise outputs */
};

typedef enum {
    RL_INPUT,
    RL_OUTPUT,
    RL_SIDE_COUNT,
} RlSide;

/* What an operand is. */
typedef struct {
    guint datum; /* the workload's data are numbered from 1; 0 is an array of the step's own */
    bool has_type;
    RlPrecision type;
    double share; /* of a kernel's `read` or `written` */
} RlBinding;

typedef struct {
    RlBinding operands[RL_SIDE_COUNT][RL_MAX_OPERANDS];
    int counts[RL_SIDE_COUNT];
} RlBindings;

typedef struct RlKind RlKind;
typedef struct RlLayerNote RlLayerNote; /* workload/network.h */

enum {
    RL_SHAPE_BYTES = sizeof(RlKernel) + 6 * sizeof(double) /* a kind may keep a few sizes beside its totals */
};

/* A plain value. What it points to belongs to its RlWorkloads. */
typedef struct {
    const RlKind *kind;
    const char *name; /* the user's, else the kind's; after the names of the groups round it, as in "layer/qkv" */
    RlPrecision precision;
    RlImplementation implementation;
    double count;                /* times that it runs in a row; a step with 0 is left out */
    double rounds;               /* times that the groups round it repeat that */
    int stream;                  /* from 0, or -1 to be split over the workload's `streams` */
    double profiled;             /* seconds that all its runs took on the workload's `profiled_on`, or 0 */
    double critical;             /* the part of `profiled` for which the host was waiting for the device */
    const char *range;           /* of a profile: the ranges that it was launched in, as "outer/inner"; or NULL */
    RlKernelFamily family;       /* as stated; see rl_step_family() */
    RlMeasuredList measured;     /* of all its runs */
    const RlBindings *bindings;  /* or NULL */
    const RlManaged *managed;    /* or NULL */
    const RlLayerNote *layer;    /* or NULL */
    const RlVariable *arguments; /* the keys of a kind that is a file, such as `elements` */
    size_t argument_count;
    /* The values of the kind's keys. A kind with a struct of its own reaches it through RL_SHAPE(). */
    union {
        RlKernel kernel;
        RlTransfer transfer;
        char shape[RL_SHAPE_BYTES];
    };
} RlStep;

#define RL_SHAPE(Type, step) (G_STATIC_ASSERT_EXPR(sizeof(Type) <= RL_SHAPE_BYTES), (Type *)(step)->shape)

/* The family that a profiled kernel states, else the one that its name suggests. */
RlKernelFamily rl_step_family(const RlStep *step);

/* An argument of a kind that is a file, or 0. */
double rl_step_argument(const RlStep *step, const char *name);

/* The type that the workload gives an operand, else `fallback`. */
RlPrecision rl_step_operand_type(const RlStep *step, RlSide side, int index, RlPrecision fallback);
