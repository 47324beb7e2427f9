#include "os/file.h"

#include "os/interrupt.h"
#include "os/system.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOT_INHERITED RL_ON_LINUX_OR_WINDOWS("e", "N")

enum {
    MOST_LINKS = 40
};

FILE *rl_os_file_open(const char *path, bool for_writing)
{
    return g_fopen(path, for_writing ? "wb" NOT_INHERITED : "rb" NOT_INHERITED);
}

FILE *rl_os_file_temporary(void)
{
#ifdef G_OS_WIN32
    /* Its tmpfile() writes to the root of the drive. "D" deletes a file as it is closed. */
    g_autofree char *name = g_uuid_string_random(), *path = g_build_filename(g_get_tmp_dir(), name, NULL);
    return g_fopen(path, "w+bD" NOT_INHERITED);
#else
    return tmpfile();
#endif
}

uint64_t rl_os_file_size(FILE *file)
{
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? (uint64_t)status.st_size : 0;
}

char *rl_os_follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

bool rl_os_file_is_replaceable(const char *path)
{
    g_autofree char *target = rl_os_follow_links(path), *folder = g_path_get_dirname(target);
    return (g_access(target, W_OK) == 0 || errno == ENOENT) && g_access(folder, W_OK | X_OK) == 0;
}

bool rl_os_file_replace(const char *path, const char *data, size_t length, GError **error)
{
    GStatBuf status;
    int mode = g_stat(path, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;
    g_autofree char *target = rl_os_follow_links(path);
    g_autoptr(GError) failure = NULL;
    rl_os_hold_interrupts(); /* so that GLib's temporary file is never left behind */
    bool written =
        g_file_set_contents_full(target, data, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT, mode, &failure);
    rl_os_release_interrupts();
    if (written)
        return true;
    /* GLib's message starts with the name of its temporary file. */
    const char *reason = g_strrstr(failure->message, ": ");
    return rl_fail(error, RL_ERROR_FAILED, "%s", reason ? reason + 2 : failure->message);
}

const char *rl_os_last_part(const char *path)
{
    const char *part = strchr(path, '\0');
    while (part > path && !G_IS_DIR_SEPARATOR(part[-1]))
        part--;
    return part;
}
