/* The keys of a step, by their kind's table: naming, reading, writing and comparing their values. */
#pragma once

#include "workload/kind.h"
#include "workload/scope.h"

/* Those that kinds share. A kind takes the ones that make sense for it. */
typedef enum {
    RL_COMMON_NAME,
    RL_COMMON_COUNT,
    RL_COMMON_STREAM,
    RL_COMMON_MEASURED,
    RL_COMMON_PROFILED,
    RL_COMMON_PRECISION,
    RL_COMMON_IMPLEMENTATION,
    RL_COMMON_IN,
    RL_COMMON_OUT,
    RL_COMMON_OWN,
    RL_COMMON_RANGE,
    RL_COMMON_FAMILY,
    RL_COMMON_CRITICAL,
    RL_COMMON_KEY_COUNT,
} RlCommonKey;

extern const char *const rl_common_key_names[];

enum {
    RL_MAX_KIND_ARGUMENTS = 16, /* keys of a kind that is a file */
    RL_MAX_STEP_KEYS = 64,
};

/* Every key that a kind takes: those of its table, then its file's, then the common ones. */
typedef struct {
    const char *names[RL_MAX_STEP_KEYS + 1]; /* ends in NULL */
    int first_argument;
    int common[RL_COMMON_KEY_COUNT]; /* each one's place in `names`, or -1 */
    int first_of_file;               /* the place of those that follow the common ones */
} RlKeyList;

void rl_kind_list_keys(const RlKind *kind, RlKeyList *list);

/* The same, and then the keys that the file in `keys` calls for. Fails where that cannot be read. */
bool rl_step_list_keys(const RlScope *scope, const RlKind *kind, const RlNode *keys, RlKeyList *list, GError **error);

/* Reads `node` into the step's shape. A list of sizes also sets the operands' shares in `bindings`. */
bool rl_key_read(const RlScope *scope, const RlStepKey *key, const RlNode *node, RlStep *step, RlBindings *bindings,
                 GError **error);

/* The value as YAML, or NULL where it is the default. The caller frees it. */
char *rl_key_format(const RlStepKey *key, const RlStep *step);

/* Whether two steps do the same work, whatever their names and measured times. */
bool rl_step_same_work(const RlStep *a, const RlStep *b);
