#include "os/allowance.h"

#include "os/meminfo.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Gives what one group's folder allows, or INFINITY. */
typedef double (*Limit)(const char *folder);

/* Empty where there is no such file. */
static char *read_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* The number after the first `label` in a file, or 0: also for "max". */
static double read_number(const char *folder, const char *name, const char *label)
{
    g_autofree char *text = read_text(folder, name);
    const char *at = strstr(text, label);
    return at ? g_ascii_strtod(at + strlen(label), NULL) : 0;
}

static double cpu_limit(const char *folder)
{
    double quota = read_number(folder, "cpu.max", "") + read_number(folder, "cpu.cfs_quota_us", "");
    if (quota <= 0)
        return INFINITY;
    return quota / (read_number(folder, "cpu.max", " ") + read_number(folder, "cpu.cfs_period_us", ""));
}

/* The page cache counts as used, but the system reclaims it on demand. */
static double memory_limit(const char *folder)
{
    double limit = read_number(folder, "memory.max", "") + read_number(folder, "memory.limit_in_bytes", "");
    double throttle = read_number(folder, "memory.high", "");
    limit = fmin(limit > 0 ? limit : INFINITY, throttle > 0 ? throttle : INFINITY);
    if (isinf(limit))
        return INFINITY;
    double used = read_number(folder, "memory.current", "") + read_number(folder, "memory.usage_in_bytes", "");
    double cached =
        read_number(folder, "memory.stat", "\ninactive_file ") + read_number(folder, "memory.stat", "\nactive_file ");
    return fmax(limit - used + cached, 1);
}

/* Inside a container the mount is the container's own group, so the deeper folders may be missing. */
static double tightest_upwards(const char *mount, char *group, Limit limit)
{
    double tightest = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(mount, group, NULL);
        tightest = fmin(tightest, limit(folder));
    }
    return tightest;
}

/* A line of /proc/self/cgroup is ID:CONTROLLERS:GROUP, and version 2 names no controller. */
static double tightest_limit(const char *root, const char *controller, Limit limit)
{
    g_autofree char *text = read_text(root, "proc/self/cgroup");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    double tightest = INFINITY;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        g_auto(GStrv) controllers = g_strsplit(fields[1], ",", -1);
        bool is_unified = !*fields[1];
        if (!is_unified && !g_strv_contains((const char *const *)controllers, controller))
            continue;
        g_autofree char *mount = g_build_filename(root, "sys/fs/cgroup", is_unified ? NULL : controller, NULL);
        tightest = fmin(tightest, tightest_upwards(mount, fields[2], limit));
    }
    return tightest;
}

double rl_os_allowed_cpus(const char *root)
{
    double quota = tightest_limit(root, "cpu", cpu_limit);
    return isinf(quota) ? 0 : quota;
}

/* What is left under one line of /proc/self/limits, whose "unlimited" reads as 0. */
static double room_under(const char *root, const char *limit_label, const char *used_label)
{
    double limit = read_number(root, "proc/self/limits", limit_label);
    return limit > 0 ? fmax(limit - 1024 * read_number(root, "proc/self/status", used_label), 1) : INFINITY;
}

double rl_os_allowed_address_space(const char *root)
{
    return fmin(room_under(root, "Max address space", "VmSize:"), room_under(root, "Max data size", "VmData:"));
}

size_t rl_os_allowed_memory(const char *root)
{
    double bytes = fmin(fmin(rl_os_available_memory(root), rl_os_allowed_address_space(root)),
                        tightest_limit(root, "memory", memory_limit));
    return (size_t)fmin(bytes, (double)PTRDIFF_MAX); /* a 32-bit system may have more than a process can address */
}
