/* The back end of the machine's own processor. */
#include "backend/cpu/allowance.h"
#include "backend/cpu/batch.h"
#include "backend/cpu/load.h"
#include "kernels/cpu/sets.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SMALL_ALIGNMENT = 128, /* the longest cache line */
    HUGE_PAGE = 2 << 20,
};

G_STATIC_ASSERT((int)RL_CPU_MAX_SETS <= (int)RL_MAX_SETS);

typedef struct {
    RlBackend base;
    RlTopology *topology;
    RlPool *pool;
    RlLoad load;
    GMutex lock; /* of `kernels` */
    GPtrArray *kernels;
} Cpu;

/* The host's name, since a cluster's machines share a home folder. A long mask would not fit, so it is hashed. */
static void state_identity(RlBackendInfo *info, const RlTopology *topology)
{
    g_autofree char *mask = strlen(topology->mask) > 40
                                ? g_compute_checksum_for_string(G_CHECKSUM_SHA1, topology->mask, -1)
                                : g_strdup(topology->mask);
    g_snprintf(info->identity, sizeof info->identity, "%.80s (%s %s) on %.64s, CPUs %s, %d x %d threads, quota %d%%",
               topology->name, topology->architecture, info->sets[0].name, g_get_host_name(), mask, topology->cores,
               topology->core_threads, (int)(100 * topology->quota));
}

static void state_facts(RlBackendInfo *info, const RlTopology *topology)
{
    rl_info_add_fact(info, "l1.size", topology->l1_size);
    rl_info_add_fact(info, "l2.size", topology->l2_size);
    rl_info_add_fact(info, "l3.size", topology->l3_size);
    rl_info_add_fact(info, "sector", topology->line_size);
    rl_info_add_fact(info, "memory", topology->memory);
    rl_info_add_fact(info, "warp", info->sets[0].vector_bytes / 4.0);
    rl_info_add_condition(info, "cpus", "%s", topology->mask);
    if (topology->quota > 0)
        rl_info_add_condition(info, "quota", "%g CPUs", topology->quota);
    else
        rl_info_add_condition(info, "quota", "none");
}

static bool cpu_list(GArray *infos, GError **error)
{
    g_autoptr(RlTopology) topology = rl_topology_here(error);
    if (!topology)
        return false;
    RlBackendInfo info = {
        .id = "cpu",
        .api = RL_API_CPU,
        .is_cpu = true,
        .has_clock = true,
        .units = topology->cores,
        .unit_threads = topology->core_threads,
        .block_threads = 1,
        .largest_buffer = topology->memory > 0 ? (size_t)topology->memory : SIZE_MAX,
    };
    g_strlcpy(info.name, topology->name, sizeof info.name);
    g_strlcpy(info.architecture, topology->architecture, sizeof info.architecture);
    RlCpuSet sets[RL_CPU_MAX_SETS];
    info.set_count = rl_cpu_sets(sets);
    for (int i = 0; i < info.set_count; i++)
        info.sets[i] = (RlInstructionSet){sets[i].name, sets[i].types, sets[i].vector_bytes, sets[i].chains};
    state_identity(&info, topology);
    state_facts(&info, topology);
    g_array_append_val(infos, info);
    return true;
}

static RlBackend *cpu_open(int index G_GNUC_UNUSED, const RlBackendInfo *info G_GNUC_UNUSED, GError **error)
{
    RlTopology *topology = rl_topology_here(error);
    if (!topology)
        return NULL;
    Cpu *cpu = g_new0(Cpu, 1);
    cpu->topology = topology;
    cpu->pool = rl_pool_new(&g_array_index(topology->cpus, int, 0), (int)topology->cpus->len);
    cpu->load.last = rl_load_read("/proc/stat", topology->neighbours);
    cpu->kernels = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&cpu->lock);
    return &cpu->base;
}

static void cpu_close(RlBackend *backend)
{
    Cpu *cpu = (Cpu *)backend;
    rl_pool_free(cpu->pool);
    rl_topology_free(cpu->topology);
    g_ptr_array_unref(cpu->kernels);
    g_mutex_clear(&cpu->lock);
    g_free(cpu);
}

/* Untouched, so that each page lands beside the thread that first writes it. Huge pages keep the TLB out of the
 * figures, and spread a buffer evenly over the sets of L2 and L3. */
static void *cpu_allocate(RlBackend *backend G_GNUC_UNUSED, RlMemory memory G_GNUC_UNUSED, size_t bytes, GError **error)
{
    void *allocation = NULL;
    bool is_huge = bytes >= HUGE_PAGE;
    int code = posix_memalign(&allocation, is_huge ? HUGE_PAGE : SMALL_ALIGNMENT, bytes);
    if (code) {
        rl_fail(error, RL_ERROR_FAILED, "%s", g_strerror(code));
        return NULL;
    }
    if (is_huge)
        madvise(allocation, bytes, MADV_HUGEPAGE);
    return allocation;
}

static void cpu_release(RlBackend *backend G_GNUC_UNUSED, RlMemory memory G_GNUC_UNUSED, void *allocation)
{
    free(allocation);
}

static RlCompiled *cpu_compile(RlBackend *backend, const RlKernelSpec *spec, GError **error)
{
    Cpu *cpu = (Cpu *)backend;
    RlCpuSet sets[RL_CPU_MAX_SETS];
    int set_count = rl_cpu_sets(sets), set = rl_kernel_define(spec, "SET");
    RlCpuKernel kernel = set >= 0 && set < set_count ? rl_cpu_set_find(&sets[set], spec) : (RlCpuKernel){0};
    if (!kernel.function) {
        rl_fail(error, RL_ERROR_UNSUPPORTED, "the CPU has no such kernel, or none of this precision and shape");
        return NULL;
    }
    RlCompiled *compiled = g_new(RlCompiled, 1);
    *compiled = (RlCompiled){kernel, {.name = g_intern_string(spec->name)}};
    for (int i = 0; i < RL_MAX_DEFINES; i++)
        compiled->spec.defines[i] = (RlDefine){g_intern_string(spec->defines[i].name), spec->defines[i].value};
    g_mutex_lock(&cpu->lock);
    g_ptr_array_add(cpu->kernels, compiled);
    g_mutex_unlock(&cpu->lock);
    return compiled;
}

static bool cpu_run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    Cpu *cpu = (Cpu *)backend;
    return rl_cpu_run_batch(cpu->pool, cpu->topology, batch, elapsed, error);
}

static void cpu_status(RlBackend *backend, RlStatus *status)
{
    Cpu *cpu = (Cpu *)backend;
    status->free_memory = rl_allowed_memory("/");
    status->shared = rl_load_update(&cpu->load, rl_load_read("/proc/stat", cpu->topology->neighbours));
}

const RlBackendClass rl_backend_cpu = {
    .name = "cpu",
    .list = cpu_list,
    .open = cpu_open,
    .close = cpu_close,
    .allocate = cpu_allocate,
    .release = cpu_release,
    .compile = cpu_compile,
    .run = cpu_run,
    .status = cpu_status,
};
