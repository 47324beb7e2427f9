#include "os/program.h"

#include "os/windows/wide.h"

enum {
    LONGEST_PATH = 32768
};

char *rl_os_program_path(G_GNUC_UNUSED const char *argv0)
{
    return rl_os_own_file();
}

/* The Windows build has no shared library. */
char *rl_os_own_file(void)
{
    g_autofree wchar_t *path = g_new0(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return rl_narrow(path);
}

int rl_os_process_id(void)
{
    return (int)GetCurrentProcessId();
}

/* Those of main() are in the system's code page, which has few of the world's letters. */
char **rl_os_arguments(G_GNUC_UNUSED char **argv)
{
    return g_win32_get_command_line();
}

/* Unlike GLib's search, it leaves the working directory out. */
static char *search(const char *folders, const char *file)
{
    g_autofree wchar_t *wide_folders = folders && *folders ? rl_wide(folders) : NULL, *wide_file = rl_wide(file);
    g_autofree wchar_t *path = g_new(wchar_t, LONGEST_PATH);
    return wide_folders && SearchPathW(wide_folders, wide_file, NULL, LONGEST_PATH, path, NULL) ? rl_narrow(path)
                                                                                                : NULL;
}

/* An installer records its program here, for everybody or for one user, and a 32-bit one in a registry of its own. */
static char *find_registered(const char *file)
{
    const struct {
        HKEY root;
        DWORD view;
    } places[] = {{HKEY_CURRENT_USER, 0}, {HKEY_LOCAL_MACHINE, 0}, {HKEY_LOCAL_MACHINE, RRF_SUBKEY_WOW6432KEY}};
    g_autofree char *key = g_strconcat("SOFTWARE\\Microsoft\\Windows\\CurrentVersion\\App Paths\\", file, NULL);
    g_autofree wchar_t *wide_key = rl_wide(key), *path = g_new(wchar_t, LONGEST_PATH);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        DWORD bytes = LONGEST_PATH * sizeof *path;
        if (RegGetValueW(places[i].root, wide_key, NULL, RRF_RT_REG_SZ | places[i].view, NULL, path, &bytes) == 0 &&
            GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES)
            return rl_narrow(path);
    }
    return NULL;
}

char *rl_os_find_program(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".exe", NULL);
    char *found = search(g_getenv("PATH"), file);
    found = found ? found : find_registered(file);
    if (found || !g_getenv("ProgramFiles"))
        return found;
    g_autofree char *usual = g_build_filename(g_getenv("ProgramFiles"), name, "bin", NULL);
    return search(usual, file);
}
