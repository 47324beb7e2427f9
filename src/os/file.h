/* What GLib's file functions leave out. */
#pragma once

#include "core/error.h"

#include <stdint.h>
#include <stdio.h>

/* As fopen() in binary mode, for reading or for writing anew. Child processes do not inherit the file. */
FILE *rl_os_file_open(const char *path, bool for_writing);

/* As tmpfile(). */
FILE *rl_os_file_temporary(void);

/* 0 where it is unknown, as for a pipe. */
uint64_t rl_os_file_size(FILE *file);

/* Unlike realpath(), it also follows a link to a file that does not exist yet. The caller frees the result. */
char *rl_os_follow_links(const char *path);

/* Whether rl_os_file_replace() has the permissions that it needs. If not, errno says why. */
bool rl_os_file_is_replaceable(const char *path);

/* Creates or replaces a regular file atomically. It follows a symbolic link, and keeps the file's permissions.
 * The error gives only the reason. */
bool rl_os_file_replace(const char *path, const char *data, size_t length, GError **error);

/* Where the last part of `path` starts. */
const char *rl_os_last_part(const char *path);
