#include "os/memory_file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

RlMemoryFile rl_os_memory_file_new(const char *name, size_t size)
{
    RlMemoryFile file = {.descriptor = memfd_create(name, MFD_CLOEXEC)};
    if (file.descriptor >= 0 && ftruncate(file.descriptor, (off_t)size) != 0)
        rl_os_memory_file_close(&file);
    snprintf(file.path, sizeof file.path, "/proc/%d/fd/%d", (int)getpid(), file.descriptor);
    return file;
}

void rl_os_memory_file_close(RlMemoryFile *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}

int rl_os_memory_file_open(const char *path, const char *name, size_t *size)
{
    char target[NAME_MAX] = "", expected[NAME_MAX];
    snprintf(expected, sizeof expected, "/memfd:%s", name);
    if (readlink(path, target, sizeof target - 1) < 0 || strncmp(target, expected, strlen(expected)) != 0)
        return -1;
    const int descriptor = open(path, O_RDWR | O_CLOEXEC);
    *size = descriptor >= 0 ? (size_t)lseek(descriptor, 0, SEEK_END) : 0;
    return descriptor;
}
