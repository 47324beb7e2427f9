/* An interrupt is handled on a thread of its own here, so it may allocate. */
#include "os/folder.h"

#include <errno.h>
#include <glib/gstdio.h>

bool rl_os_folder_try_remove(const char *path)
{
    if (g_rmdir(path) == 0 || errno == ENOENT)
        return true;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_unlink(file);
    }
    return false;
}
