#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Without readdir(), which allocates and so is unsafe in a signal handler. */
static void remove_files(const char *path)
{
    _Alignas(struct dirent64) char entries[4096];
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    for (ssize_t length; (length = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;)
        for (const char *at = entries; at < entries + length; at += ((const struct dirent64 *)at)->d_reclen)
            unlinkat(folder, ((const struct dirent64 *)at)->d_name, 0);
    close(folder);
}

bool rl_os_folder_try_remove(const char *path)
{
    if (rmdir(path) == 0 || errno == ENOENT)
        return true;
    remove_files(path);
    return false;
}
