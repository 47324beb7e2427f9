/* A file that lives in a process's memory and on no disk. The user's other processes open it by a path, for as long as
 * its owner keeps it. It needs no GLib, so that the module in a profiled process can use it. */
#pragma once

#include <stddef.h>

typedef struct {
    int descriptor; /* -1 if it could not be made */
    char path[48];
} RlMemoryFile;

/* It is all zeros, and takes memory only where it is written. */
RlMemoryFile rl_os_memory_file_new(const char *name, size_t size);
void rl_os_memory_file_close(RlMemoryFile *file);

/* A descriptor for reading and writing, or -1. Once the owner has gone, or in another PID namespace, the path may lead
 * to any file: one that was not made with this `name` is not opened. */
int rl_os_memory_file_open(const char *path, const char *name, size_t *size);
