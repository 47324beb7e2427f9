#include "profile/environment.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

static GStrv append_once(GStrv environment, const char *name, const char *item)
{
    const char *list = g_environ_getenv(environment, name);
    if (list && strstr(list, item))
        return environment;
    g_autofree char *longer = list && *list ? g_strjoin(":", list, item, NULL) : g_strdup(item);
    return g_environ_setenv(environment, name, longer, true);
}

/* LD_PRELOAD splits at spaces and colons, and has no escape. So a folder with those in its path is named by a
 * descriptor of this process, which stays open. NULL if the folder cannot be opened. */
static char *path_for_preload(const char *library)
{
    if (!strpbrk(library, " :"))
        return g_strdup(library);
    g_autofree char *folder = g_path_get_dirname(library), *name = g_path_get_basename(library);
    const int descriptor = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    return descriptor < 0 ? NULL : g_strdup_printf("/proc/%d/fd/%d/%s", getpid(), descriptor, name);
}

GStrv rl_environment_preload(GStrv environment, const char *library)
{
    g_autofree char *path = path_for_preload(library);
    if (!path)
        return environment;
    /* A program built with AddressSanitizer would refuse to start behind another library. */
    environment = append_once(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return append_once(environment, "LD_PRELOAD", path);
}
