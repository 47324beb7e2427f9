#include "backend/cpu/load.h"

#include "backend/backend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const double shortest_window = 0.2; /* the system counts in hundredths of a second */
static const double busy_cpus = 0.5;

/* The columns are user, nice, system, idle, iowait and others that no process causes. */
static double busy_seconds(char *columns)
{
    double ticks = 0;
    for (int column = 0; column < 3; column++)
        ticks += g_ascii_strtod(columns, &columns);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

RlLoadReading rl_load_read(const char *stat_path, hwloc_const_cpuset_t neighbours)
{
    RlLoadReading reading = {.wall = rl_now(), .own = (double)clock() / CLOCKS_PER_SEC};
    g_autofree char *text = NULL;
    if (!g_file_get_contents(stat_path, &text, NULL, NULL))
        return reading;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && g_str_has_prefix(*line, "cpu"); line++) {
        char *rest = *line + 3;
        if (!g_ascii_isdigit(*rest))
            reading.all = busy_seconds(rest);
        else if (hwloc_bitmap_isset(neighbours, (unsigned)strtoul(rest, &rest, 10)))
            reading.neighbours += busy_seconds(rest);
    }
    return reading;
}

/* The columns are nanoseconds on a CPU, nanoseconds in its queue, and turns. */
double rl_load_waited(void)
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

bool rl_load_update(RlLoad *load, RlLoadReading now)
{
    double window = now.wall - load->last.wall;
    if (window < shortest_window)
        return load->is_busy;
    /* Our own threads may have run on the neighbours too. */
    double others = (now.all - load->last.all) - (now.own - load->last.own);
    load->is_busy = fmin(others, now.neighbours - load->last.neighbours) > busy_cpus * window;
    load->last = now;
    return load->is_busy;
}
