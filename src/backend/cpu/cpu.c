#include "backend/cpu/cpu.h"

#include "backend/cpu/batch.h"
#include "backend/cpu/load.h"
#include "backend/cpu/parts.h"
#include "kernels/cpu/sets.h"
#include "os/allowance.h"
#include "os/load.h"
#include "os/memory.h"
#include "os/powercap.h"
#include "os/processor.h"

#include <string.h>

G_STATIC_ASSERT((int)RL_CPU_MAX_SETS <= (int)RL_MAX_SETS);

typedef struct {
    RlBackend base;
    RlTopology *topology;
    GArray *parts;                   /* RlCpuPart */
    RlPool *pools[1 + RL_MAX_PARTS]; /* of all the CPUs, and of each part's */
    RlLoad load;
    RlPowercap *powercap;
    GMutex lock; /* of the next two */
    GPtrArray *kernels;
    GStringChunk *names; /* of the kernels and their defines */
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
    rl_info_add_fact(info, "warp", info->sets[rl_info_widest_set(info)].vector_bytes / 4.0);
    rl_info_add_condition(info, "cpus", "%s", topology->mask);
    int offline = rl_os_offline_cpus("/");
    if (offline > 0)
        rl_info_add_condition(info, "offline", "%d CPU%s", offline, offline == 1 ? "" : "s");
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
        .is_cpu = true,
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
    memcpy(info.matrix, sets[0].matrix, sizeof info.matrix);
    g_autoptr(GArray) parts = rl_cpu_parts(topology->machine, topology);
    for (guint i = 0; i < parts->len; i++)
        info.parts[info.part_count++] = g_array_index(parts, RlCpuPart, i).part;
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
    cpu->pools[0] = rl_pool_new(topology->machine, &g_array_index(topology->cpus, int, 0), (int)topology->cpus->len);
    cpu->parts = rl_cpu_parts(topology->machine, topology);
    for (guint i = 0; i < cpu->parts->len; i++) {
        const RlCpuPart *part = &g_array_index(cpu->parts, RlCpuPart, i);
        cpu->pools[1 + i] = rl_pool_new(topology->machine, part->cpus, part->part.units);
    }
    cpu->load.last = rl_load_read("/", topology->neighbours);
    cpu->powercap = rl_os_powercap_open("/");
    cpu->kernels = g_ptr_array_new_with_free_func(g_free);
    cpu->names = g_string_chunk_new(1024);
    g_mutex_init(&cpu->lock);
    return &cpu->base;
}

static void cpu_close(RlBackend *backend)
{
    Cpu *cpu = (Cpu *)backend;
    for (guint i = 0; i <= cpu->parts->len; i++)
        rl_pool_free(cpu->pools[i]);
    g_array_unref(cpu->parts);
    rl_topology_free(cpu->topology);
    rl_os_powercap_close(cpu->powercap);
    g_ptr_array_unref(cpu->kernels);
    g_string_chunk_free(cpu->names);
    g_mutex_clear(&cpu->lock);
    g_free(cpu);
}

typedef struct {
    char *memory;
    size_t bytes, workers;
} FreshBlock;

static void touch_part(RlPool *pool G_GNUC_UNUSED, void *context, int worker)
{
    const FreshBlock *block = context;
    size_t part = block->bytes / block->workers;
    rl_os_memory_touch(block->memory + (size_t)worker * part, part);
}

static void *allocate_touched(const Cpu *cpu, size_t bytes, GError **error)
{
    g_autofree char *memory = g_try_malloc(bytes);
    FreshBlock block = {memory, bytes, (size_t)cpu->topology->cores};
    const RlPoolJob job = {.function = touch_part, .context = &block, .workers = cpu->topology->cores};
    bool is_ready = memory ? bytes < RL_ALWAYS_MAPPED || rl_pool_run(cpu->pools[0], &job, &(RlPoolTime){0}, error)
                           : rl_fail(error, RL_ERROR_FAILED, "too little memory is left");
    return is_ready ? g_steal_pointer(&memory) : NULL;
}

/* Huge pages keep TLB misses out of the figures, and spread a buffer evenly over the sets of L2 and L3. */
static void *cpu_allocate(RlBackend *backend, RlMemory memory, size_t bytes, GError **error)
{
    return memory == RL_MEMORY_TOUCHED ? allocate_touched((Cpu *)backend, bytes, error)
                                       : rl_os_memory_new(bytes, error);
}

static void cpu_release(RlBackend *backend G_GNUC_UNUSED, RlMemory memory, void *allocation)
{
    (memory == RL_MEMORY_TOUCHED ? g_free : rl_os_memory_free)(allocation);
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
    if (g_str_equal(spec->name, "tensor") && !rl_os_allow_tiles()) {
        rl_fail(error, RL_ERROR_FAILED, "the system does not let this process use AMX");
        return NULL;
    }
    RlCpuCompiled *compiled = g_new(RlCpuCompiled, 1);
    g_mutex_lock(&cpu->lock);
    *compiled = (RlCpuCompiled){kernel, {.name = g_string_chunk_insert_const(cpu->names, spec->name)}};
    for (int i = 0; i < RL_MAX_DEFINES; i++)
        if (spec->defines[i].name)
            compiled->spec.defines[i] =
                (RlDefine){g_string_chunk_insert_const(cpu->names, spec->defines[i].name), spec->defines[i].value};
    g_ptr_array_add(cpu->kernels, compiled);
    g_mutex_unlock(&cpu->lock);
    return (RlCompiled *)compiled;
}

static bool cpu_run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    Cpu *cpu = (Cpu *)backend;
    const RlOperation *first = batch->operations;
    int part = batch->count == 1 && first->kind == RL_OPERATION_LAUNCH ? first->launch.part : 0;
    return rl_cpu_run_batch(cpu->pools[part], cpu->topology, batch, elapsed, error);
}

static void cpu_status(RlBackend *backend, RlStatus *status)
{
    Cpu *cpu = (Cpu *)backend;
    status->free_memory = rl_os_allowed_memory("/");
    status->shared = rl_load_update(&cpu->load, rl_load_read("/", cpu->topology->neighbours));
}

static double cpu_joules(RlBackend *backend)
{
    return rl_os_powercap_joules(((Cpu *)backend)->powercap);
}

const RlBackendOps rl_cpu_ops = {
    .version = RL_BACKEND_VERSION,
    .capabilities = RL_HAS_CYCLE_COUNTER | RL_HAS_HARDWARE_UNITS | RL_HAS_PAGE_FAULTS | RL_HAS_PLAIN_CORES,
    .list = cpu_list,
    .open = cpu_open,
    .close = cpu_close,
    .allocate = cpu_allocate,
    .release = cpu_release,
    .compile = cpu_compile,
    .run = cpu_run,
    .status = cpu_status,
    .joules = cpu_joules,
};
