/* The running program. */
#pragma once

/* Its absolute path, with links resolved. `argv0` serves where the system does not tell. The caller frees it. */
char *rl_os_program_path(const char *argv0);

/* The same for the file that holds this code: the shared library, or else the program. */
char *rl_os_own_file(void);

int rl_os_process_id(void);

/* The arguments of main(), in the encoding that GLib has for file names. The caller frees them with g_strfreev(). */
char **rl_os_arguments(char **argv);

/* The absolute path of another program, on PATH or where installers put it; or NULL. The caller frees it. */
char *rl_os_find_program(const char *name);
