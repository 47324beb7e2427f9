/* Whole files. */
#pragma once

#include "core/error.h"

/* Reads `path`, or standard input for "-", refusing more than `limit` bytes. */
GString *rl_file_read(const char *path, size_t limit, GError **error);

/* Atomic: on any failure an earlier file stays whole. Follows a symbolic link; a device or a pipe is written to. */
bool rl_file_write(const char *path, const char *data, size_t length, GError **error);

/* Adds the names, without ".yaml", of the YAML files in `folder`, if it exists. Leaves `names` sorted and unique. */
void rl_file_add_yaml_names(const char *folder, GPtrArray *names);
