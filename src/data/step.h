/* Reading and writing one step. Private to this folder. */
#pragma once

#include "data/workload.h"

/* What evaluating a workload's nodes needs. */
typedef struct {
    RlYaml *memory; /* keeps what is made */
    const RlVariable *params;
    size_t param_count;
    const RlDevice *profiled_on;
} RlScope;

enum {
    RL_MAX_KIND_KEYS = 16
};

/* A kind of step: built in, or a file of formulas that lowers to a kernel. Kinds live until exit. */
typedef struct {
    const char *name;
    RlStepType type;
    const char *const *keys; /* every key that it takes: RlCommonKey, then its own */
    RlPrecision precision;
    const RlNode *defaults; /* of a file: its own keys, each with a formula or "required" */
    const RlNode *kernel;   /* of a file: the formulas for a kernel's keys */
} RlKind;

typedef enum {
    RL_COMMON_NAME,
    RL_COMMON_COUNT,
    RL_COMMON_STREAM,
    RL_COMMON_MEASURED,
    RL_COMMON_PROFILED,
    RL_COMMON_END,
} RlCommonKey;

/* A key that holds a number of a struct. */
typedef struct {
    const char *key;
    size_t offset;
    RlDimension dimension;
    bool is_count; /* a whole number from 1 */
} RlField;

enum {
    RL_KERNEL_LAUNCH_FIELDS = 3, /* the first ones, which every kind that is a file takes too */
    RL_KERNEL_FIELDS = 19,
    RL_RECORDING_FIELDS = 6,
    RL_MAX_STEP_KEYS = RL_COMMON_END + RL_KERNEL_FIELDS + RL_MAX_KIND_KEYS,
};

extern const RlField rl_kernel_fields[RL_KERNEL_FIELDS];
extern const RlField rl_recording_fields[RL_RECORDING_FIELDS];

/* NULL without an error where no kind has that name. */
const RlKind *rl_kind_find(const char *name, GError **error);

/* Splits an item of `steps` into its kind and a map of its keys, which may also stand beside the kind. */
const RlKind *rl_step_open(RlYaml *memory, const RlNode *item, RlNode *keys, GError **error);

bool rl_step_read(const RlScope *scope, const RlNode *item, RlStep *step, GError **error);

/* A whole number from 1 to `most`. An absent node leaves `value` as it is. */
bool rl_scope_count(const RlScope *scope, const RlNode *node, double most, double *value, GError **error);

bool rl_measured_read(const RlScope *scope, const RlNode *node, RlMeasuredList *list, GError **error);

/* The document with KEY set, as rl_workload_has_key() finds it. `value` is a map's entry. */
const RlNode *rl_document_override(RlYaml *memory, const RlNode *document, const RlNode *value, GError **error);

/* `map` with `entry` in place of the one with its key, or added. */
RlNode rl_node_with(RlYaml *memory, const RlNode *map, const RlNode *entry);
