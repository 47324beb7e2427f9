/* A kind of step: its keys, and the operations that everything else reaches it through.
 * Each kind in C is a file in models/engine/steps, and a line in the list beside it. */
#pragma once

#include "workload/step.h"

/* What a step keeps busy. */
typedef enum {
    RL_ROLE_KERNEL,
    RL_ROLE_UPLOAD,
    RL_ROLE_DOWNLOAD,
    RL_ROLE_ALLOC,
    RL_ROLE_FREE,
    RL_ROLE_COUNT,
} RlRole;

/* What a key takes, and the type of the member that holds it. */
typedef enum {
    RL_VALUE_COUNT,   /* double: a whole number from 1 */
    RL_VALUE_AMOUNT,  /* double: a quantity of `dimension`, from 0 */
    RL_VALUE_CHOICE,  /* an enum: the index of one of `choices` */
    RL_VALUE_OPTION,  /* an enum: 0 where it is not stated, else that index plus 1 */
    RL_VALUE_FILE,    /* RlStepFile: a file, or a name, which the key's `read` opens */
    RL_VALUE_SWITCH,  /* bool */
    RL_VALUE_EXTENTS, /* RlExtents: a count, a list of them, or 512x256 */
    RL_VALUE_PAIR,    /* RlPair: one count for both, [height, width], or 3x5 */
    RL_VALUE_PADDING, /* RlPair: likewise from 0; or `valid`, which is 0, or `same` */
    RL_VALUE_FLOPS,   /* an RlKernel's `flops`: an amount, or a map of amounts by pipe */
    RL_VALUE_TRAFFIC, /* an RlKernel's `read` or `written`: bytes, or a list of them with one for each operand */
    RL_VALUE_LOOP,    /* const RlLoop *: a map of its keys */
    RL_VALUE_TEXT,    /* const char *; only in an RlLoop */
    RL_VALUE_STEPS,   /* const RlNode *: a list of steps, left for `expand` */
    RL_VALUE_PLANS,   /* const RlNode *: a map of such lists */
} RlValueType;

enum {
    RL_MAX_RANK = 3
};

typedef struct {
    double sizes[RL_MAX_RANK]; /* 1 beyond the rank */
    int rank;
} RlExtents;

typedef struct {
    double height, width;
} RlPair;

enum {
    RL_PADDING_SAME = -1 /* as much as leaves one output for each stride of the input */
};

/* What a step's file said. Both are NULL where the key is not stated. */
typedef struct {
    const char *path; /* as it opens from the working folder; or the name */
    const void *content;
} RlStepFile;

struct RlScope; /* workload/scope.h */

/* Returns what it found, in the scope's memory. It is called once for each path, however many steps name that. */
typedef const void *RlStepFileReader(const struct RlScope *scope, const char *path, GError **error);

typedef struct {
    const char *name;
    RlValueType type;
    size_t offset; /* in the step's shape */
    bool required;
    double fallback; /* of a count, an amount, a pair or a switch */
    double most;     /* 0 for the general limit */
    RlDimension dimension;
    const char *const *choices;
    RlStepFileReader *read;
} RlStepKey;

/* An array that a step touches. */
typedef struct {
    double bytes; /* distinct ones, in whole cache lines where it skips elements */
    RlPrecision type;
} RlOperand;

typedef struct {
    RlOperand operands[RL_SIDE_COUNT][RL_MAX_OPERANDS];
    int counts[RL_SIDE_COUNT];
    int piped;        /* the input that, unless it is named, is what the kernel before wrote */
    bool in_place;    /* the first output is the first input */
    double temporary; /* bytes of arrays that exist only while it runs, and that count in `memory` */
    double skipped;   /* bytes of the first input that it leaves unread, and that count in `memory` alone */
} RlFootprint;

struct RlBuilder;  /* workload/builder.h */
struct RlKindFile; /* workload/kind_file.h */
struct RlSite;     /* these two: models/engine/cost.h */
struct RlCost;

struct RlKind {
    const char *name;
    RlRole role;
    RlPrecision precision;           /* the default */
    RlImplementation implementation; /* likewise */
    const RlStepKey *keys;           /* its own; ends in one without a name */
    bool has_totals;                 /* its shape is an RlKernel */

    /* Optional. The further keys that the file of its first key calls for, ending in NULL. Each takes a whole number
     * from 0, and those that are stated become the step's `arguments`. */
    const char *const *(*file_keys)(const void *content);

    /* Optional. Refuses what no device could run, and may set `key` to the one at fault; or tidies the values. */
    bool (*check)(RlStep *step, const char **key, GError **error);

    /* A kind either describes its work to the engine: */

    /* Lists its operands in `footprint`, which starts empty. `line` is the bytes of a cache line. */
    void (*footprint)(const RlStep *step, double line, RlFootprint *footprint);
    /* Optional: without it, the step runs whole on one stream. Cuts the step down to one of its parts, and returns
     * that part's share of the work. */
    double (*split)(RlStep *step, int parts, int part);
    /* Optional. Makes it `problems` such problems in one call. */
    void (*batch)(RlStep *step, double problems);
    /* Adds one run's launches or copies to `cost`. Fails only where the machine cannot run it. */
    bool (*lower)(const RlStep *step, const struct RlSite *site, struct RlCost *cost, GError **error);

    /* or is made of other steps, which take its place when the workload is read: */

    bool (*expand)(const RlStep *step, struct RlBuilder *builder, GError **error);
    /* What those steps call its inputs and its outputs, each list ending in NULL. Their other names are private. */
    const char *const *operand_names[RL_SIDE_COUNT];
    bool names_its_steps; /* their names do not start with the kind's */
    bool shares_names;    /* its steps stand in the workload itself, and see its names */

    /* Of a kind that is a YAML file. */
    const struct RlKindFile *file;
    bool is_users;
    const RlNode *arguments; /* its further keys, each with a formula for its default, or "required" */
    bool passes_precision;   /* to the steps that it expands to, even if that is only its default */
};

/* One run of that kind, with every key at its default. */
RlStep rl_step_new(const RlKind *kind);

bool rl_step_is_kernel(const RlStep *step);
bool rl_step_is_transfer(const RlStep *step);   /* upload or download */
bool rl_step_is_allocation(const RlStep *step); /* alloc or free */

/* Whether it is a transfer of managed memory. */
bool rl_step_migrates(const RlStep *step);

/* Fails, with the remedy, for a step that CUDA cannot capture in a graph. */
bool rl_step_check_capturable(const RlStep *step, GError **error);

/* The totals of a `kernel`, or of a kind that is a file of formulas for one; else NULL. */
const RlKernel *rl_step_totals(const RlStep *step);

/* Whether its bytes were counted on their way to DRAM, rather than being the sizes of its arrays. */
bool rl_step_is_counted(const RlStep *step);

/* Part `part` of a step split `parts` ways, as `streams` does. False where that part is empty. */
bool rl_step_split(const RlStep *step, int parts, int part, RlStep *piece);

RlFootprint rl_step_footprint(const RlStep *step, double line);

/* For `footprint`: adds an operand of so many elements, of `fallback` unless the workload gives it a type. */
void rl_footprint_add(RlFootprint *footprint, const RlStep *step, RlSide side, double elements, RlPrecision fallback);

/* For `footprint`: of its first input, the step reads at most so many bytes. */
void rl_footprint_touch_only(RlFootprint *footprint, double bytes);

/* The bytes of one side. */
double rl_footprint_bytes(const RlFootprint *footprint, RlSide side);

/* For `split`: cuts `size` down to one part, of which the first ones take the remainder, and returns its share. */
double rl_split_size(double *size, int parts, int part);

/* For `check`: refuses any implementation but a library's. */
bool rl_check_library(const RlStep *step, const char **key, GError **error);

/* For `check`: refuses sizes whose product is past the limit on totals. */
bool rl_check_total(double total, GError **error);
