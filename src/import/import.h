/* Other tools' output as devices and workloads. A file is known by its content, never by its name. */
#pragma once

#include "data/workload.h"

/* As rl_device_resolve(), and takes other tools' files too. Gives every device (RlDevice *, at least one) of a file
 * that holds several; FILE:N (from 0) or FILE:NAME picks one, and each such device has the id FILE:N. */
GPtrArray *rl_import_resolve_devices(const char *spec, GError **error);

/* As rl_workloads_add_words(), and takes a profiler's CSV too, from a file, a pipe or "-". */
bool rl_import_add_workloads(RlWorkloads *workloads, const char *const *words, GError **error);
