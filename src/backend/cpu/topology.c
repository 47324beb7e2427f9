#include "backend/cpu/topology.h"

#include "backend/cpu/architecture.h"
#include "os/allowance.h"
#include "os/layout.h"

#include <errno.h>
#include <stdlib.h>

/* The nearest object above a CPU that has this information gives it. */
static const char *find_info(hwloc_obj_t cpu, const char *name, const char *otherwise)
{
    for (hwloc_obj_t object = cpu; object; object = object->parent) {
        const char *value = hwloc_obj_get_info_by_name(object, name);
        if (value)
            return value;
    }
    return otherwise;
}

static void identify(RlTopology *topology, hwloc_obj_t cpu)
{
    const char *vendor = find_info(cpu, "CPUVendor", find_info(cpu, "CPUImplementer", ""));
    const char *model = find_info(cpu, "CPUModelNumber", find_info(cpu, "CPUPart", "0"));
    const char *family = find_info(cpu, "CPUFamilyNumber", "0");
    topology->architecture = rl_cpu_architecture(vendor, (int)strtol(family, NULL, 0), (int)strtol(model, NULL, 0));
    const char *unnamed = *topology->architecture ? topology->architecture : "CPU";
    topology->name = g_strstrip(g_strdup(find_info(cpu, "CPUModel", unnamed)));
}

/* The CPUs of the object of that type above `cpu`, or `cpu` alone where the system knows of none. */
static hwloc_const_cpuset_t cpus_around(hwloc_topology_t machine, hwloc_obj_t cpu, hwloc_obj_type_t type)
{
    hwloc_obj_t above = hwloc_get_ancestor_obj_by_type(machine, type, cpu);
    return (above ? above : cpu)->complete_cpuset;
}

/* hwloc calls this the efficiency: the higher, the faster. It is -1 where the system does not tell. */
static int speed_rank(hwloc_topology_t machine, hwloc_obj_t cpu)
{
    int kind = hwloc_cpukinds_get_by_cpuset(machine, cpu->cpuset, 0), rank = -1;
    if (kind >= 0)
        hwloc_cpukinds_get_info(machine, (unsigned)kind, NULL, &rank, NULL, NULL, 0);
    return rank;
}

static int by_falling_speed(const void *a, const void *b, void *machine)
{
    return speed_rank(machine, *(const hwloc_obj_t *)b) - speed_rank(machine, *(const hwloc_obj_t *)a);
}

/* The first allowed CPU (hwloc_obj_t) of each core. The fastest come first, since one thread runs on the first. */
static GPtrArray *list_cores(hwloc_topology_t machine, hwloc_const_cpuset_t mask)
{
    GPtrArray *cores = g_ptr_array_new();
    g_auto(hwloc_bitmap_t) left = hwloc_bitmap_dup(mask);
    for (hwloc_obj_t cpu = NULL; (cpu = hwloc_get_next_obj_by_type(machine, HWLOC_OBJ_PU, cpu));) {
        if (!hwloc_bitmap_isset(left, cpu->os_index))
            continue;
        g_ptr_array_add(cores, cpu);
        hwloc_bitmap_andnot(left, left, cpus_around(machine, cpu, HWLOC_OBJ_CORE));
    }
    g_ptr_array_sort_with_data(cores, by_falling_speed, machine);
    return cores;
}

/* If the quota allows fewer cores than the mask has, keeps evenly spaced ones, as the scheduler would. */
static void keep_within_quota(GPtrArray *cores, double quota)
{
    if (quota <= 0 || quota >= cores->len)
        return;
    guint kept = MAX((guint)quota, 1);
    for (guint i = 0; i < kept; i++)
        cores->pdata[i] = cores->pdata[i * cores->len / kept];
    g_ptr_array_set_size(cores, (int)kept);
}

/* Adds a further hardware thread of every core, for as long as each has one and the quota allows. */
static void list_cpus(RlTopology *topology, hwloc_topology_t machine, hwloc_const_cpuset_t mask, GPtrArray *cores)
{
    g_auto(hwloc_bitmap_t) left = hwloc_bitmap_dup(mask);
    g_assert(cores->len > 0);
    g_auto(hwloc_bitmap_t) siblings = hwloc_bitmap_alloc();
    topology->cpus = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < cores->len || topology->quota <= 0 || i + 1 <= topology->quota; i++) {
        hwloc_bitmap_and(siblings, left, cpus_around(machine, cores->pdata[i % cores->len], HWLOC_OBJ_CORE));
        int cpu = hwloc_bitmap_first(siblings);
        if (cpu < 0)
            break;
        hwloc_bitmap_clr(left, cpu);
        g_array_append_val(topology->cpus, cpu);
    }
    topology->core_threads = (int)(topology->cpus->len / cores->len);
    g_array_set_size(topology->cpus, topology->core_threads * cores->len);
}

static double total_cache(hwloc_topology_t machine, hwloc_obj_type_t type, hwloc_const_cpuset_t used)
{
    double total = 0;
    for (hwloc_obj_t cache = NULL; (cache = hwloc_get_next_obj_covering_cpuset_by_type(machine, used, type, cache));)
        total += (double)cache->attr->cache.size;
    return total;
}

static void survey_cores(RlTopology *topology, hwloc_topology_t machine, GPtrArray *cores)
{
    g_auto(hwloc_bitmap_t) used = hwloc_bitmap_alloc();
    topology->neighbours = hwloc_bitmap_alloc();
    for (guint i = 0; i < cores->len; i++) {
        hwloc_obj_t cpu = cores->pdata[i];
        hwloc_bitmap_set(used, cpu->os_index);
        hwloc_bitmap_or(topology->neighbours, topology->neighbours, cpus_around(machine, cpu, HWLOC_OBJ_PACKAGE));
        hwloc_obj_t l1 = hwloc_get_ancestor_obj_by_type(machine, HWLOC_OBJ_L1CACHE, cpu);
        if (l1 && (topology->l1_size <= 0 || (double)l1->attr->cache.size < topology->l1_size)) {
            topology->l1_size = (double)l1->attr->cache.size;
            topology->line_size = l1->attr->cache.linesize;
        }
    }
    hwloc_bitmap_andnot(topology->neighbours, topology->neighbours, used);
    topology->l2_size = total_cache(machine, HWLOC_OBJ_L2CACHE, used);
    topology->l3_size = total_cache(machine, HWLOC_OBJ_L3CACHE, used);
    topology->is_mixed = hwloc_cpukinds_get_by_cpuset(machine, used, 0) < 0 && errno == EXDEV;
}

RlTopology *rl_topology_new(hwloc_topology_t machine, hwloc_const_cpuset_t mask, double quota)
{
    RlTopology *topology = g_new0(RlTopology, 1);
    g_autoptr(GPtrArray) cores = list_cores(machine, mask);
    keep_within_quota(cores, quota);
    topology->cores = (int)cores->len;
    topology->quota = quota;
    topology->memory = (double)hwloc_get_root_obj(machine)->total_memory;
    hwloc_bitmap_list_asprintf(&topology->mask, mask);
    identify(topology, cores->pdata[0]);
    list_cpus(topology, machine, mask, cores);
    survey_cores(topology, machine, cores);
    return topology;
}

RlTopology *rl_topology_here(GError **error)
{
    g_auto(hwloc_topology_t) machine = NULL;
    g_auto(hwloc_bitmap_t) mask = hwloc_bitmap_alloc();
    if (hwloc_topology_init(&machine) || !rl_os_layout_load(machine) ||
        hwloc_get_cpubind(machine, mask, HWLOC_CPUBIND_THREAD)) {
        rl_fail(error, RL_ERROR_FAILED, "hwloc cannot read the machine's layout: %s", g_strerror(errno));
        return NULL;
    }
    hwloc_bitmap_and(mask, mask, hwloc_topology_get_topology_cpuset(machine));
    if (hwloc_bitmap_iszero(mask)) {
        rl_fail(error, RL_ERROR_FAILED, "hwloc knows none of this process's CPUs; unset the HWLOC_ variables");
        return NULL;
    }
    RlTopology *topology = rl_topology_new(machine, mask, rl_os_allowed_cpus("/"));
    topology->machine = g_steal_pointer(&machine);
    return topology;
}

void rl_topology_free(RlTopology *topology)
{
    if (!topology)
        return;
    g_clear_pointer(&topology->machine, hwloc_topology_destroy);
    g_free(topology->name);
    free(topology->mask);
    g_array_unref(topology->cpus);
    hwloc_bitmap_free(topology->neighbours);
    g_free(topology);
}
