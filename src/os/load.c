#include "os/load.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The columns are user, nice, system, idle, iowait and others that no process causes. */
static double busy_seconds(char *columns)
{
    double ticks = 0;
    for (int column = 0; column < 3; column++)
        ticks += g_ascii_strtod(columns, &columns);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

RlBusyTime rl_os_busy_time(const char *root, hwloc_const_cpuset_t chosen)
{
    RlBusyTime busy = {0};
    g_autofree char *path = g_build_filename(root, "proc/stat", NULL), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return busy;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && g_str_has_prefix(*line, "cpu"); line++) {
        char *rest = *line + 3;
        if (!g_ascii_isdigit(*rest))
            busy.all = busy_seconds(rest);
        else if (hwloc_bitmap_isset(chosen, (unsigned)strtoul(rest, &rest, 10)))
            busy.chosen += busy_seconds(rest);
    }
    return busy;
}

/* The columns are nanoseconds on a CPU, nanoseconds in its run queue, and time slices. */
double rl_os_run_queue_time(void)
{
    double nanoseconds = 0;
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_strdup_printf("/proc/self/task/%s/schedstat", thread), *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL))
            nanoseconds += g_ascii_strtod(text + strcspn(text, " "), NULL);
    }
    return 1e-9 * nanoseconds;
}

static int count_cpus(const char *root, const char *state)
{
    g_autofree char *path = g_build_filename(root, "sys/devices/system/cpu", state, NULL), *text = NULL;
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    bool is_known =
        g_file_get_contents(path, &text, NULL, NULL) && hwloc_bitmap_list_sscanf(cpus, g_strchomp(text)) == 0;
    int count = is_known ? hwloc_bitmap_weight(cpus) : 0;
    hwloc_bitmap_free(cpus);
    return count;
}

/* The list `offline` also holds the empty places for CPUs. */
int rl_os_offline_cpus(const char *root)
{
    int online = count_cpus(root, "online");
    return online > 0 ? MAX(count_cpus(root, "present") - online, 0) : 0;
}
