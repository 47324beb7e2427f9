/* Finds workloads by the words of a command line, and keeps them. */
#pragma once

#include "workload/workload.h"

/* Owns workloads. */
typedef struct RlWorkloads RlWorkloads;

RlWorkloads *rl_workloads_new(const RlContext *context);
void rl_workloads_free(RlWorkloads *workloads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlWorkloads, rl_workloads_free)

const RlContext *rl_workloads_context(const RlWorkloads *workloads);
size_t rl_workloads_count(const RlWorkloads *workloads);
const RlWorkload *rl_workloads_get(const RlWorkloads *workloads, size_t index);

/* Adds what command-line words name: each file, "-", shipped name or step kind, with the KEY=VALUE words after it. */
bool rl_workloads_add_words(RlWorkloads *workloads, const char *const *words, GError **error);

/* Once a word has named a kind of step, the second adds more of that kind without asking the file system about it or
 * about its "KEY=VALUE" words. */
bool rl_workloads_has_step(const RlWorkloads *workloads, const char *word);
bool rl_workloads_add_step(RlWorkloads *workloads, const char *word, const char *const *overrides, GError **error);

/* KEY=VALUE, as against a file with "=" in its name or a whole inline workload in one quoted word. False for NULL. */
bool rl_workloads_is_override(const char *word);

/* Whether the word names a model, or its file or folder, which serves as a workload of one step. */
bool rl_workload_is_model(const RlContext *context, const char *word);

/* Adds the documents of YAML text. `overrides` is a list of "KEY=VALUE", or NULL. */
bool rl_workloads_add_text(RlWorkloads *workloads, const char *text, size_t length, const char *source,
                           const char *const *overrides, GError **error);

/* `workload` evaluated again with KEY set. `owner` keeps the result, without listing it.
 * Here and in the functions above, an override that changes the work drops the measured figures. */
const RlWorkload *rl_workload_with(RlWorkloads *owner, const RlWorkload *workload, const char *key, const char *value,
                                   GError **error);

/* The same with every "KEY=VALUE" of a list that ends in NULL, all at once. */
const RlWorkload *rl_workload_with_words(RlWorkloads *owner, const RlWorkload *workload, const char *const *words,
                                         GError **error);

/* Sets a key that `workload` left to the program, so the name and the measured figures stay. NULL if that fails. */
const RlWorkload *rl_workload_with_default(RlWorkloads *owner, const RlWorkload *workload, const char *key,
                                           const char *value);

/* Takes the times of a workload's steps that name no device for a profile on `device`, which is copied. */
void rl_workloads_set_profiled_on(RlWorkloads *workloads, size_t index, const RlDevice *device);

/* The sorted names (char *) of the shipped workloads. */
GPtrArray *rl_workload_shipped_names(const RlContext *context);
