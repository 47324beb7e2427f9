#include "profile/cpu/counters.h"

#include "core/names.h"

#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

/* Primes, so that they do not beat with a loop. A core that streams from DRAM takes a few thousand samples a second. */
enum {
    L2_PERIOD = 500009,
    PERIOD = 200003,
};

/* The generic events are L1D.REPLACEMENT, and LONGEST_LAT_CACHE's references and misses, with their prefetches. */
static const RlCpuCounter intel[] = {
    {RL_SERVED_BY_L2, PERF_TYPE_HW_CACHE,
     PERF_COUNT_HW_CACHE_L1D | PERF_COUNT_HW_CACHE_OP_READ << 8 | PERF_COUNT_HW_CACHE_RESULT_MISS << 16, L2_PERIOD},
    {RL_SERVED_BY_L3, PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES, PERIOD},
    {RL_SERVED_BY_DRAM, PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES, PERIOD},
};

/* From Zen 3 on; the generic "misses" are L2's there. Linux lists these in pmu-events/arch/x86/amdzen4/cache.json:
 * ls_any_fills_from_sys by source, and the L2 prefetcher's l2_pf_miss_l2_hit_l3 and l2_pf_miss_l2_l3. */
static const RlCpuCounter zen[] = {
    {RL_SERVED_BY_L2, PERF_TYPE_RAW, 0x5f44, L2_PERIOD}, {RL_SERVED_BY_L3, PERF_TYPE_RAW, 0x5e44, PERIOD},
    {RL_SERVED_BY_L3, PERF_TYPE_RAW, 0x1f71, PERIOD},    {RL_SERVED_BY_L3, PERF_TYPE_RAW, 0x1f72, PERIOD},
    {RL_SERVED_BY_DRAM, PERF_TYPE_RAW, 0x4844, PERIOD},  {RL_SERVED_BY_DRAM, PERF_TYPE_RAW, 0x1f72, PERIOD},
};

/* Arm's common events L1D_CACHE_REFILL, L2D_CACHE_REFILL and LL_CACHE_MISS_RD. */
static const RlCpuCounter arm[] = {
    {RL_SERVED_BY_L2, PERF_TYPE_RAW, 0x03, L2_PERIOD},
    {RL_SERVED_BY_L3, PERF_TYPE_RAW, 0x17, PERIOD},
    {RL_SERVED_BY_DRAM, PERF_TYPE_RAW, 0x37, PERIOD},
};

GArray *rl_cpu_counters_for(const char *cpuinfo)
{
    static const struct {
        const char *pattern;
        const RlCpuCounter *counters;
        guint count;
    } processors[] = {
        {"GenuineIntel", intel, G_N_ELEMENTS(intel)},
        {"AuthenticAMD\\s+cpu family\\s*: 2[56]\\b", zen, G_N_ELEMENTS(zen)},
        {"CPU implementer\\s*: 0x41\\s+CPU architecture: 8", arm, G_N_ELEMENTS(arm)},
    };
    GArray *counters = g_array_new(false, false, sizeof(RlCpuCounter));
    for (size_t i = 0; i < G_N_ELEMENTS(processors) && counters->len == 0; i++)
        if (g_regex_match_simple(processors[i].pattern, cpuinfo, G_REGEX_RAW, 0))
            g_array_append_vals(counters, processors[i].counters, processors[i].count);
    return counters;
}

static bool parse_counter(const char *text, RlCpuCounter *counter)
{
    static const char *const levels[] = {"l2", "l3", "dram", NULL};
    g_auto(GStrv) parts = g_strsplit_set(text, "=:/", -1);
    const guint count = g_strv_length(parts);
    const int server = count == 3 || count == 4 ? rl_name_find(parts[0], levels) : -1;
    uint64_t numbers[] = {0, 0, PERIOD};
    for (guint i = 1; server >= 0 && i < count; i++) {
        char *end;
        numbers[i - 1] = g_ascii_strtoull(parts[i], &end, 0);
        if (*end || end == parts[i])
            return false;
    }
    *counter = (RlCpuCounter){(RlServer)server, (uint32_t)numbers[0], numbers[1], numbers[2]};
    return server >= 0 && counter->period > 0;
}

static GArray *parse_counters(const char *text, GError **error)
{
    g_autoptr(GArray) counters = g_array_new(false, false, sizeof(RlCpuCounter));
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++) {
        RlCpuCounter counter;
        if (!parse_counter(g_strstrip(*item), &counter)) {
            rl_fail(error, RL_ERROR_USAGE, "%s has '%s' in place of LEVEL=TYPE:CONFIG, as in dram=4:0x4844",
                    RL_CPU_COUNTERS, *item);
            return NULL;
        }
        g_array_append_val(counters, counter);
    }
    return g_steal_pointer(&counters);
}

GArray *rl_cpu_counters(GError **error)
{
    if (g_getenv(RL_CPU_COUNTERS))
        return parse_counters(g_getenv(RL_CPU_COUNTERS), error);
    /* Only its start: the kernel takes a while over each CPU. */
    char start[1024] = "";
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return rl_cpu_counters_for(start);
}
