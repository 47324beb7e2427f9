#include "backend/cpu/parts.h"

static void clear_part(void *part)
{
    g_free(((RlCpuPart *)part)->cpus);
}

/* Adds the cores that are in `set` and still `left`, if there are any, and takes them out of `left`. */
static void add_part(GArray *parts, const RlTopology *topology, RlCorePart part, hwloc_const_cpuset_t set,
                     hwloc_cpuset_t left)
{
    g_autofree int *cpus = g_new(int, topology->cores);
    for (int core = 0; core < topology->cores; core++) {
        int cpu = g_array_index(topology->cpus, int, core);
        if (hwloc_bitmap_isset(set, cpu) && hwloc_bitmap_isset(left, cpu))
            cpus[part.units++] = cpu;
    }
    hwloc_bitmap_andnot(left, left, set);
    if (part.units > 0 && parts->len < RL_MAX_PARTS)
        g_array_append_vals(parts, &(RlCpuPart){part, g_steal_pointer(&cpus)}, 1);
}

/* One part alone is the whole device. */
static void drop_single(GArray *parts, guint first)
{
    if (parts->len == first + 1)
        g_array_set_size(parts, first);
}

GArray *rl_cpu_parts(hwloc_topology_t machine, const RlTopology *topology)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(RlCpuPart));
    g_array_set_clear_func(parts, clear_part);
    g_auto(hwloc_bitmap_t) set = hwloc_bitmap_alloc();
    g_auto(hwloc_bitmap_t) left = hwloc_bitmap_alloc_full();
    /* hwloc lists the slowest kind first. */
    for (int kind = hwloc_cpukinds_get_nr(machine, 0) - 1; kind >= 0; kind--)
        if (hwloc_cpukinds_get_info(machine, (unsigned)kind, set, NULL, NULL, NULL, 0) == 0)
            add_part(parts, topology, (RlCorePart){.number = (int)parts->len + 1}, set, left);
    drop_single(parts, 0);

    /* Further memory near the same cores, such as HBM or CXL, is a later node, where a first touch puts no page. */
    guint kinds = parts->len;
    hwloc_bitmap_fill(left);
    for (hwloc_obj_t node = NULL; (node = hwloc_get_next_obj_by_type(machine, HWLOC_OBJ_NUMANODE, node));)
        add_part(parts, topology, (RlCorePart){.is_node = true, .number = (int)node->os_index}, node->cpuset, left);
    drop_single(parts, kinds);
    return parts;
}
