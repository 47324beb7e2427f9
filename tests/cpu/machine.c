/* What the CPU back end makes of a machine: its layout, its limits and its other work. */
#include "backend/cpu/architecture.h"
#include "backend/cpu/load.h"
#include "backend/cpu/parts.h"
#include "device/catalogue.h"
#include "os/allowance.h"
#include "tests/support/support.h"

#include <unistd.h>

/* Two packages of four cores. As on Linux, CPU n + 8 is the sibling of CPU n. */
#define SERVER                                                                                      \
    "pack:2 numa:1(memory=4096MB) l3:1(size=16777216) l2:4(size=1048576) l1d:1(size=49152) core:1 " \
    "pu:2(indexes=0,8,1,9,2,10,3,11,4,12,5,13,6,14,7,15)"

static hwloc_bitmap_t cpu_set(const char *list)
{
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    g_assert_cmpint(hwloc_bitmap_list_sscanf(set, list), ==, 0);
    return set;
}

/* `slow_cpus`, unless NULL, are of another kind than the rest. */
static hwloc_topology_t machine_of(const char *description, const char *slow_cpus)
{
    hwloc_topology_t machine = NULL;
    hwloc_topology_init(&machine);
    g_assert_cmpint(hwloc_topology_set_synthetic(machine, description), ==, 0);
    g_assert_cmpint(hwloc_topology_load(machine), ==, 0);
    if (slow_cpus) {
        g_auto(hwloc_bitmap_t) all = hwloc_bitmap_dup(hwloc_topology_get_topology_cpuset(machine));
        g_auto(hwloc_bitmap_t) slow = cpu_set(slow_cpus);
        hwloc_cpukinds_register(machine, all, 1, 0, NULL, 0);
        hwloc_cpukinds_register(machine, slow, 0, 0, NULL, 0);
    }
    return machine;
}

static RlTopology *topology_of(const char *description, const char *mask, double quota, const char *slow_cpus)
{
    g_auto(hwloc_topology_t) machine = machine_of(description, slow_cpus);
    g_auto(hwloc_bitmap_t) allowed = cpu_set(mask);
    return rl_topology_new(machine, allowed, quota);
}

static void test_threads_fit_mask_and_quota(void)
{
    static const struct {
        const char *mask;
        double quota;
        const char *cpus, *neighbours;
        int cores, l3_caches;
    } cases[] = {
        {"0-15", 0, "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 ", "8-15", 8, 2},
        {"0", 0, "0 ", "1-3,8-11", 1, 1},
        {"5,13", 0, "5 13 ", "4,6-7,12-15", 1, 1},
        {"0-1,8", 0, "0 1 ", "2-3,8-11", 2, 1},
        {"9,12", 0, "9 12 ", "0-8,10-11,13-15", 2, 2},
        {"0-15", 2.5, "0 4 ", "1-3,5-15", 2, 2},
        {"0-15", 0.5, "0 ", "1-3,8-11", 1, 1},
        {"0-15", 12, "0 1 2 3 4 5 6 7 ", "8-15", 8, 2},
        {"0-1,8-9", 4, "0 1 8 9 ", "2-3,8-11", 2, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(RlTopology) topology = topology_of(SERVER, cases[i].mask, cases[i].quota, NULL);
        g_autoptr(GString) cpus = g_string_new(NULL);
        for (guint cpu = 0; cpu < topology->cpus->len; cpu++)
            g_string_append_printf(cpus, "%d ", g_array_index(topology->cpus, int, cpu));
        char neighbours[64];
        hwloc_bitmap_list_snprintf(neighbours, sizeof neighbours, topology->neighbours);
        g_assert_cmpstr(cpus->str, ==, cases[i].cpus);
        g_assert_cmpstr(neighbours, ==, cases[i].neighbours);
        g_assert_cmpstr(topology->mask, ==, cases[i].mask);
        g_assert_cmpint(topology->cores, ==, cases[i].cores);
        g_assert_cmpint(topology->core_threads, ==, topology->cpus->len / cases[i].cores);
        g_assert_cmpfloat(topology->l1_size, ==, 48 << 10);
        g_assert_cmpfloat(topology->l2_size, ==, cases[i].cores << 20);
        g_assert_cmpfloat(topology->l3_size, ==, cases[i].l3_caches << 24);
        g_assert_false(topology->is_mixed);
    }
}

static void test_machine_that_tells_nothing(void)
{
    g_autoptr(RlTopology) topology = topology_of("pu:4", "0-3", 0, NULL);
    g_assert_cmpint(topology->cores, ==, 4);
    g_assert_cmpstr(topology->name, ==, "CPU");
    g_assert_cmpstr(topology->architecture, ==, "");
    g_assert_cmpfloat(topology->l1_size + topology->l2_size + topology->l3_size, ==, 0);
}

static void test_mixed_cores(void)
{
    g_autoptr(RlTopology) both = topology_of("core:4 pu:1", "0-3", 0, "2-3");
    g_autoptr(RlTopology) fast = topology_of("core:4 pu:1", "0-1", 0, "2-3");
    g_assert_true(both->is_mixed);
    g_assert_false(fast->is_mixed);
}

static void test_parts(void)
{
    static const struct {
        const char *machine, *mask, *slow_cpus, *parts;
    } cases[] = {
        {SERVER, "0-15", NULL, "node 0: 0 1 2 3; node 1: 4 5 6 7; "},
        {SERVER, "3,9,12", NULL, "node 0: 9 3; node 1: 12; "},
        {SERVER, "4-7", NULL, ""},
        {"core:6 pu:1", "0-5", "0-3", "kind 1: 4 5; kind 2: 0 1 2 3; "},
        {"core:6 pu:1", "0-3", "0-3", ""},
        {"pack:2 [numa] [numa] core:2 pu:1", "0-3", NULL, "node 0: 0 1; node 2: 2 3; "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(hwloc_topology_t) machine = machine_of(cases[i].machine, cases[i].slow_cpus);
        g_auto(hwloc_bitmap_t) allowed = cpu_set(cases[i].mask);
        g_autoptr(RlTopology) topology = rl_topology_new(machine, allowed, 0);
        g_autoptr(GArray) parts = rl_cpu_parts(machine, topology);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint p = 0; p < parts->len; p++) {
            const RlCpuPart *at = &g_array_index(parts, RlCpuPart, p);
            g_string_append_printf(text, "%s %d:", at->part.is_node ? "node" : "kind", at->part.number);
            for (int core = 0; core < at->part.units; core++)
                g_string_append_printf(text, " %d", at->cpus[core]);
            g_string_append(text, "; ");
        }
        g_assert_cmpstr(text->str, ==, cases[i].parts);
    }
}

static void test_architectures(void)
{
    g_assert_cmpstr(rl_cpu_architecture("AuthenticAMD", 25, 17), ==, "zen4");
    g_assert_cmpstr(rl_cpu_architecture("AuthenticAMD", 25, 33), ==, "zen3");
    g_assert_cmpstr(rl_cpu_architecture("GenuineIntel", 6, 143), ==, "sapphire-rapids");
    g_assert_cmpstr(rl_cpu_architecture("GenuineIntel", 6, 0xC6), ==, "arrow-lake");
    g_assert_cmpstr(rl_cpu_architecture("0x41", 0, 0xD0C), ==, "neoverse-n1");
    g_assert_cmpstr(rl_cpu_architecture("GenuineIntel", 25, 17), ==, "");
    for (size_t i = 0; i < rl_cpu_architecture_count; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(RlDevice) parent = rl_catalogue_find(test_context(), rl_cpu_architectures[i].name, &error);
        g_assert_no_error(error);
        g_assert_true(parent->is_architecture && parent->is_cpu);
    }
}

static void plant(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    test_write(path, text);
}

static void test_unified_groups(void)
{
    plant("v2/proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:   8000 kB\n");
    plant("v2/proc/self/cgroup", "0::/jobs/mine\n");
    plant("v2/sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
    plant("v2/sys/fs/cgroup/jobs/mine/memory.max", "max\n");
    g_assert_cmpfloat(rl_os_allowed_cpus("v2"), ==, 0);
    g_assert_cmpuint(rl_os_allowed_memory("v2"), ==, 8192000);

    plant("v2/sys/fs/cgroup/jobs/cpu.max", "125000 50000\n");
    plant("v2/sys/fs/cgroup/jobs/memory.max", "5000\n");
    plant("v2/sys/fs/cgroup/jobs/memory.current", "4000\n");
    plant("v2/sys/fs/cgroup/jobs/memory.stat", "anon 3700\ninactive_file 200\nactive_file 100\n");
    g_assert_cmpfloat(rl_os_allowed_cpus("v2"), ==, 2.5);
    g_assert_cmpuint(rl_os_allowed_memory("v2"), ==, 1300);

    plant("v2/sys/fs/cgroup/jobs/mine/cpu.max", "50000 100000\n");
    plant("v2/sys/fs/cgroup/jobs/mine/memory.high", "1000\n");
    g_assert_cmpfloat(rl_os_allowed_cpus("v2"), ==, 0.5);
    g_assert_cmpuint(rl_os_allowed_memory("v2"), ==, 1000);
}

static void test_container_with_separate_controllers(void)
{
    plant("v1/proc/meminfo", "MemAvailable: 8000 kB\n");
    plant("v1/proc/self/cgroup", "4:memory:/docker/1f\n3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n0::/\n");
    plant("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    plant("v1/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    plant("v1/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    plant("v1/sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
    g_assert_cmpfloat(rl_os_allowed_cpus("v1"), ==, 0);
    g_assert_cmpuint(rl_os_allowed_memory("v1"), ==, 8192000);

    plant("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n");
    plant("v1/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    g_assert_cmpfloat(rl_os_allowed_cpus("v1"), ==, 3);
    g_assert_cmpuint(rl_os_allowed_memory("v1"), ==, 4000);
}

static void test_load_reading(void)
{
    plant("busy/proc/stat",
          "cpu  700 10 90 5000 3\ncpu0 500 0 50 1000 1\ncpu1 150 10 40 2000 1\ncpu12 50 0 0 2000 1\nintr 5\n");
    g_auto(hwloc_bitmap_t) neighbours = cpu_set("1,12");
    RlLoadReading reading = rl_load_read("busy", neighbours);
    assert_near(reading.all, 800.0 / (double)sysconf(_SC_CLK_TCK), 1e-9);
    assert_near(reading.neighbours, 250.0 / (double)sysconf(_SC_CLK_TCK), 1e-9);
}

static void test_load_verdict(void)
{
    RlLoad load = {0};
    /* Our own thread on a neighbour, then another process on a CPU of ours. */
    g_assert_false(rl_load_update(&load, (RlLoadReading){.wall = 1, .own = 2, .all = 2, .neighbours = 1}));
    g_assert_false(rl_load_update(&load, (RlLoadReading){.wall = 2, .own = 3, .all = 4, .neighbours = 1}));
    /* Another process on a neighbour, a moment later, and after it has ended. */
    g_assert_true(rl_load_update(&load, (RlLoadReading){.wall = 3, .own = 4, .all = 6, .neighbours = 2}));
    g_assert_true(rl_load_update(&load, (RlLoadReading){.wall = 3.01, .own = 4, .all = 6, .neighbours = 2}));
    g_assert_false(rl_load_update(&load, (RlLoadReading){.wall = 4, .own = 5, .all = 7, .neighbours = 2}));
}

static void test_fast_cores_come_first(void)
{
    g_autoptr(RlTopology) all = topology_of("core:6 pu:1", "0-5", 0, "0-3");
    g_autoptr(RlTopology) one = topology_of("core:6 pu:1", "0-5", 1, "0-3");
    const int order[] = {4, 5, 0, 1, 2, 3};
    g_assert_cmpmem(all->cpus->data, all->cpus->len * sizeof(int), order, sizeof order);
    g_assert_cmpmem(one->cpus->data, one->cpus->len * sizeof(int), order, sizeof *order);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cpu/topology/mask-and-quota", test_threads_fit_mask_and_quota);
    g_test_add_func("/cpu/topology/tells-nothing", test_machine_that_tells_nothing);
    g_test_add_func("/cpu/topology/mixed-cores", test_mixed_cores);
    g_test_add_func("/cpu/topology/parts", test_parts);
    g_test_add_func("/cpu/architectures", test_architectures);
    g_test_add_func("/cpu/allowance/version-2", test_unified_groups);
    g_test_add_func("/cpu/allowance/version-1", test_container_with_separate_controllers);
    g_test_add_func("/cpu/load/reading", test_load_reading);
    g_test_add_func("/cpu/load/verdict", test_load_verdict);
    g_test_add_func("/cpu/topology/fast-cores-first", test_fast_cores_come_first);
    return g_test_run();
}
