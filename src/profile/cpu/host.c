#include "profile/cpu/host.h"

#include "core/ranks.h"
#include "os/load.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_CACHES = 8, /* of a core */
    USUAL_WAYS = 8,
};

typedef struct {
    uint64_t size, ways;
    int sharers; /* CPUs */
} Cache;

static char *read_fact(int cpu, int index, const char *name)
{
    g_autofree char *path = g_strdup_printf("/sys/devices/system/cpu/cpu%d/cache/index%d/%s", cpu, index, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static uint64_t read_number(int cpu, int index, const char *name)
{
    g_autofree char *text = read_fact(cpu, index, name);
    return g_ascii_strtoull(text, NULL, 10);
}

static Cache find_cache(int cpu, uint64_t level)
{
    for (int index = 0; index < MOST_CACHES; index++) {
        g_autofree char *type = read_fact(cpu, index, "type"), *mask = read_fact(cpu, index, "shared_cpu_map");
        if (read_number(cpu, index, "level") != level || g_str_has_prefix(type, "Instruction"))
            continue;
        Cache cache = {read_number(cpu, index, "size") * 1024, read_number(cpu, index, "ways_of_associativity"), 0};
        for (const char *digit = mask; *digit; digit++)
            cache.sharers += g_ascii_isxdigit(*digit) ? __builtin_popcount(g_ascii_xdigit_value(*digit)) : 0;
        return (Cache){cache.size, cache.ways ? cache.ways : USUAL_WAYS, MAX(cache.sharers, 1)};
    }
    return (Cache){0, USUAL_WAYS, 1};
}

static GArray *list_cpus(void)
{
    GArray *cpus = g_array_new(false, false, sizeof(int));
    cpu_set_t allowed;
    const bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    for (int cpu = 0; cpu < (is_known ? CPU_SETSIZE : MAX(sysconf(_SC_NPROCESSORS_ONLN), 1)); cpu++)
        if (!is_known || CPU_ISSET(cpu, &allowed))
            g_array_append_val(cpus, cpu);
    return cpus;
}

RlCpuHost rl_cpu_host_read(void)
{
    RlCpuHost host = {.cpus = list_cpus()};
    const int cpu = g_array_index(host.cpus, int, 0);
    const Cache l1 = find_cache(cpu, 1), l2 = find_cache(cpu, 2), l3 = find_cache(cpu, 3), last = l3.size ? l3 : l2;
    if (l1.size == 0 || l2.size == 0)
        return host;
    host.l3_size = (double)last.size;
    /* A launcher's other ranks are taken to fill the CPUs that this one may not use. */
    const double caches_reached = (double)host.cpus->len / last.sharers;
    host.l3_allowed = host.l3_size * (rl_rank() >= 0 ? caches_reached : ceil(caches_reached));
    const double l3_each = host.l3_size * l1.sharers / last.sharers;
    host.caches = (RlWindowCaches){l1.size, l1.ways, l2.size, l2.ways, MAX((uint64_t)l3_each, l2.size)};
    return host;
}

void rl_cpu_host_clear(RlCpuHost *host)
{
    g_clear_pointer(&host->cpus, g_array_unref);
}

bool rl_cpu_host_is_idle(void)
{
    const double seconds = 0.2, most_busy_cpus = 0.3;
    hwloc_bitmap_t none = hwloc_bitmap_alloc();
    const double before = rl_os_busy_time("/", none).all;
    g_usleep((gulong)(seconds * G_USEC_PER_SEC));
    const double busy = rl_os_busy_time("/", none).all - before;
    hwloc_bitmap_free(none);
    return busy < most_busy_cpus * seconds;
}

void rl_cpu_host_take_probe(RlCpuHost *host, const RlDevice *probed)
{
    /* A probe's capacity is rough, so it counts only where it is far under the size. */
    const double share = rl_device_value(probed, RL_KEY_L3_CAPACITY) / rl_device_value(probed, RL_KEY_L3_SIZE);
    if (!(share > 0 && share < 0.5) || probed->figures[RL_KEY_L3_CAPACITY].disturbed)
        return;
    host->l3_size *= share;
    host->l3_allowed *= share;
}
