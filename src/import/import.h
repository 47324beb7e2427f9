/* Other tools' output as devices and workloads. A file is recognised by its content, never by its name. */
#pragma once

#include "workload/workload.h"
#include "workload/workloads.h"

/* As rl_device_resolve(), and takes other tools' files too. Gives every device (RlDevice *, at least one) of a file
 * that holds several; FILE:N (from 0) or FILE:NAME picks one, and each such device has the id FILE:N. */
GPtrArray *rl_import_resolve_devices(const RlContext *context, const char *spec, GError **error);

/* As rl_workloads_add_words(), and takes a profiler's file too, from a file, a pipe or "-". */
bool rl_import_add_workloads(RlWorkloads *workloads, const char *const *words, GError **error);

/* Files that complete one another: a deviceQuery and a clpeak of one card, or the times and counters of one program. */
typedef struct RlImport RlImport;

RlImport *rl_import_new(const RlContext *context);
void rl_import_free(RlImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlImport, rl_import_free)

/* "-" is standard input. */
bool rl_import_read(RlImport *import, const char *path, GError **error);

bool rl_import_has_devices(const RlImport *import);
bool rl_import_has_workloads(const RlImport *import);

/* The finished devices (RlDevice *), with `id` or ID:N for ids. `pick` is a number or a name, or NULL for all but
 * exact repeats. `parent`, if not NULL, is what they extend in place of what their names suggest. */
GPtrArray *rl_import_devices(RlImport *import, const char *id, const char *pick, const char *parent, GError **error);

/* Appends a YAML document for each profiled run. `gpu`, if not NULL, is what they ran on. */
bool rl_import_append_workloads(RlImport *import, const RlDevice *gpu, GString *out, GError **error);

/* What was left out, taken from elsewhere or is still missing (char *), after either of those two calls. */
const GPtrArray *rl_import_notes(const RlImport *import);

/* The what-ifs that a device needs before it has a roofline, as ",memory.bandwidth=...GB/s", or NULL. */
char *rl_import_missing(const RlDevice *device);

/* Splits "FILE:PICK,WHAT-IFS". The caller frees the path and `pick`, which may be NULL; `what_ifs` points into `spec`.
 */
char *rl_import_spec_split(const char *spec, char **pick, const char **what_ifs);
