#include "os/program.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <link.h>
#include <stdlib.h>
#include <unistd.h>

char *rl_os_program_path(const char *argv0)
{
    char *path = g_file_read_link("/proc/self/exe", NULL);
    if (path)
        return path;
    g_autofree char *found = g_find_program_in_path(argv0);
    return g_canonicalize_filename(found ? found : argv0, NULL);
}

char *rl_os_own_file(void)
{
    Dl_info info;
    struct link_map *loaded = NULL;
    /* The loader has no name for the program itself. */
    if (!dladdr1((void *)rl_os_own_file, &info, (void **)&loaded, RTLD_DL_LINKMAP) || !*loaded->l_name)
        return rl_os_program_path(program_invocation_name);
    /* The name may be relative to an earlier working directory; the origin is not. */
    char origin[PATH_MAX];
    g_autofree char *name = g_path_get_basename(loaded->l_name);
    g_autofree char *path =
        dlinfo(loaded, RTLD_DI_ORIGIN, origin) == 0 ? g_build_filename(origin, name, NULL) : g_strdup(loaded->l_name);
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : g_canonicalize_filename(path, NULL);
}

int rl_os_process_id(void)
{
    return getpid();
}

char **rl_os_arguments(char **argv)
{
    return g_strdupv(argv);
}

char *rl_os_find_program(const char *name)
{
    g_autofree char *found = g_find_program_in_path(name);
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}
