/* The `roofline` that pip puts on the PATH. It becomes the real one, which lies in the package beside its data.
 * A script in Python would take five times as long as a command, and change the environment of a profiled program. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Where pip puts packages, from the folder of scripts: under a prefix, as in a virtual environment, and with --target.
 */
static const char *const package_folders[] = {"../lib*/p*/*-packages", ".."};

/* For glob(). `escaped` has room for twice as much. */
static void escape(const char *text, char *escaped)
{
    for (; *text; *escaped++ = *text++)
        if (strchr("\\*?[", *text))
            *escaped++ = '\\';
    *escaped = '\0';
}

int main(int argc, char **argv)
{
    char folder[PATH_MAX], escaped[2 * PATH_MAX], pattern[3 * PATH_MAX];
    if (!realpath("/proc/self/exe", folder) && (argc < 1 || !realpath(argv[0], folder))) {
        perror("roofline: cannot find its own folder");
        return 1;
    }
    *strrchr(folder, '/') = '\0';
    escape(folder, escaped);
    for (size_t i = 0; i < sizeof package_folders / sizeof *package_folders; i++) {
        snprintf(pattern, sizeof pattern, "%s/%s/roofline/bin/roofline", escaped, package_folders[i]);
        glob_t found;
        if (glob(pattern, 0, NULL, &found) != 0)
            continue;
        execv(found.gl_pathv[found.gl_pathc - 1], argv);
        perror(found.gl_pathv[found.gl_pathc - 1]);
        return 1;
    }
    fprintf(stderr, "roofline: its Python package is not under %s/..; `python -m roofline` is the same command\n",
            folder);
    return 1;
}
