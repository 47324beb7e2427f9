#include "probes/bench.h"

#include <math.h>

enum {
    MIB = 1 << 20,
    GPU_BLOCK = 256,
    LOADS = 4,
};

double rl_bench_last_cache(const RlBench *bench)
{
    return fmax(rl_device_value(bench->device, RL_KEY_L2_SIZE), rl_device_value(bench->device, RL_KEY_L3_SIZE));
}

double rl_bench_private_caches(const RlBench *bench)
{
    return bench->info->is_cpu ? rl_device_value(bench->device, RL_KEY_UNITS) : 1;
}

size_t rl_bench_granule(const RlBench *bench)
{
    return bench->info->is_cpu ? (size_t)bench->blocks * RL_PART_BYTES : (size_t)bench->block * LOADS * 16;
}

static size_t round_size(const RlBench *bench, size_t size)
{
    size_t granule = bench->info->is_cpu ? rl_bench_granule(bench) : MIB;
    return size / granule * granule;
}

/* A CPU's buffers are slow to fault in, and eight times its last cache is enough. On a GPU, one pass must also be
 * long compared with the launch's ramp-up and tail. */
static size_t choose_size(const RlBench *bench)
{
    double wanted = fmax(256.0 * MIB, 8 * rl_bench_last_cache(bench));
    if (!bench->info->is_cpu && !bench->info->integrated)
        wanted = fmax(wanted, 32.0 * MIB * bench->info->units);
    double room = fmin((double)rl_backend_status(bench->backend).free_memory / 5, (double)bench->info->largest_buffer);
    return round_size(bench, (size_t)fmin(fmin(wanted, room), 4096.0 * MIB));
}

static void free_arrays(RlBench *bench)
{
    RlBuffer **buffers[] = {&bench->a, &bench->b, &bench->c};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        rl_buffer_free(bench->backend, g_steal_pointer(buffers[i]));
}

static bool fill(RlBench *bench, RlBuffer *buffer, uint32_t seed, GError **error)
{
    RlProbeTask task = rl_bench_stream_task(bench, "fill", bench->size, RL_BEYOND_CACHES, false);
    task.parameter = seed;
    RlOperation operation;
    if (!rl_bench_bind(bench, &task, &operation, error))
        return false;
    operation.launch.arguments[RL_ARGUMENT_A].buffer = buffer;
    operation.launch.arguments[RL_ARGUMENT_B].buffer = operation.launch.arguments[RL_ARGUMENT_C].buffer = bench->out;
    return rl_backend_launch(bench->backend, &operation.launch, error);
}

bool rl_bench_refill(RlBench *bench, GError **error)
{
    return fill(bench, bench->a, RL_SEED_A, error);
}

/* Some drivers allocate only on first use, so filling is part of allocating. */
static bool add_array(RlBench *bench, RlBuffer **buffer, uint32_t seed, GError **error)
{
    *buffer = rl_buffer_new(bench->backend, bench->size, error);
    return *buffer && fill(bench, *buffer, seed, error);
}

void rl_bench_init(RlBench *bench, RlBackend *backend, const RlProbeOptions *options, RlDevice *device)
{
    const RlBackendInfo *info = &backend->info;
    *bench = (RlBench){.backend = backend, .info = info, .options = options, .device = device};
    bench->roofs = g_ptr_array_new_with_free_func(g_free);
    bench->block = info->is_cpu ? 1 : MIN(GPU_BLOCK, 1U << (g_bit_storage(info->block_threads) - 1));
    bench->blocks = (uint32_t)(info->is_cpu ? info->units : info->units * info->unit_threads / (int)bench->block);
    bench->out_words = (size_t)info->units * MAX(info->unit_threads, GPU_BLOCK) * 4;
    bench->size = choose_size(bench);
}

bool rl_bench_allocate(RlBench *bench, GError **error)
{
    bench->out = rl_buffer_new(bench->backend, 4 * bench->out_words, error);
    if (!bench->out)
        return false;
    /* Some drivers do not report their free memory, so a failed allocation is retried at a smaller size. */
    for (; bench->size > 0; bench->size = round_size(bench, bench->size / 2)) {
        g_clear_error(error);
        if (add_array(bench, &bench->a, RL_SEED_A, error) && add_array(bench, &bench->b, RL_SEED_B, error) &&
            add_array(bench, &bench->c, RL_SEED_C, error))
            return true;
        free_arrays(bench);
    }
    return error && *error ? false : rl_fail(error, RL_ERROR_FAILED, "too little of its memory is free");
}

void rl_bench_clear(RlBench *bench)
{
    free_arrays(bench);
    rl_buffer_free(bench->backend, g_steal_pointer(&bench->out));
    g_clear_pointer(&bench->roofs, g_ptr_array_unref);
}

RlProbeTask rl_bench_tiled_task(const char *name, size_t size, int distant, int loads, uint32_t block)
{
    return (RlProbeTask){
        .spec = {name, .defines = {{"STREAMING", 0}, {"LOADS", loads}, {"DISTANT", distant}}},
        .grid = {(uint32_t)(size / 16 / loads / block)},
        .block = {block},
        .size = size,
        .rounds = 1,
    };
}

RlProbeTask rl_bench_stream_task(const RlBench *bench, const char *name, size_t size, int distant, bool streaming)
{
    RlProbeTask task = rl_bench_tiled_task(name, size, distant, LOADS, bench->block);
    task.spec.defines[0].value = streaming;
    if (bench->info->is_cpu) {
        task.spec.defines[3] = (RlDefine){"SET", rl_info_widest_set(bench->info)};
        task.grid[0] = bench->blocks;
    }
    return task;
}

RlProbeTask rl_bench_indexed_task(const RlBench *bench, const char *name, size_t size, uint32_t parameter, size_t count)
{
    return (RlProbeTask){
        .spec = {.name = name},
        .grid = {bench->info->is_cpu ? bench->blocks : (uint32_t)((count + bench->block - 1) / bench->block)},
        .block = {bench->block},
        .size = size,
        .rounds = 1,
        .parameter = parameter,
    };
}

bool rl_bench_bind(RlBench *bench, const RlProbeTask *task, RlOperation *operation, GError **error)
{
    RlKernelSpec spec = rl_task_spec(task);
    *operation = (RlOperation){
        .kind = RL_OPERATION_LAUNCH,
        .launch = {.kernel = rl_backend_compile(bench->backend, &spec, error),
                   .grid = {task->grid[0], task->grid[1]},
                   .block = {task->block[0], task->block[1]},
                   .arguments = {{bench->out},
                                 {bench->a},
                                 {bench->b},
                                 {bench->c},
                                 {.u64 = task->size},
                                 {.u64 = task->rounds},
                                 {.u64 = task->parameter}},
                   .part = task->part},
    };
    return operation->launch.kernel != NULL;
}

bool rl_bench_run(RlBench *bench, const RlProbeTask *task, GError **error)
{
    RlOperation operation;
    return rl_bench_bind(bench, task, &operation, error) && rl_backend_launch(bench->backend, &operation.launch, error);
}

bool rl_bench_get(RlBench *bench, RlBuffer *buffer, size_t first, uint32_t *words, size_t count, GError **error)
{
    return rl_backend_download(bench->backend, (RlCopy){buffer, 4 * first, words, 4 * count}, error);
}

bool rl_bench_put(RlBench *bench, RlBuffer *buffer, size_t first, const uint32_t *words, size_t count, GError **error)
{
    return rl_backend_upload(bench->backend, (RlCopy){buffer, 4 * first, (void *)words, 4 * count}, error);
}

double rl_bench_round(double value)
{
    double unit = pow(10, floor(log10(value)) - 4);
    return unit * round(value / unit);
}

void rl_bench_add_point(RlBench *bench, const char *curve, double bytes, RlDimension dimension, double value)
{
    rl_device_add_point(bench->device, curve, RL_BYTES, dimension, (RlPoint){bytes, rl_bench_round(value)});
}

void rl_bench_offer(RlBench *bench, RlKey key, double value, const RlSampled *sampled)
{
    if (!(value > 0 && isfinite(value)))
        return;
    RlFigure *kept = &bench->measured[key];
    bool is_size = rl_keys[key].dimension == RL_BYTES || key == RL_KEY_REGISTERS;
    bool contends = rl_keys[key].dimension == RL_SECONDS || 1.5 * value > kept->value;
    bool disturbed = kept->disturbed || (sampled && sampled->disturbed && contends);
    if (kept->value == 0 || (rl_keys[key].dimension == RL_SECONDS ? value < kept->value : value > kept->value))
        *kept = (RlFigure){.value = is_size ? value : rl_bench_round(value),
                           .origin = RL_ORIGIN_MEASURED,
                           .spread = sampled ? sampled->spread : 0};
    kept->disturbed = disturbed;
}

void rl_bench_skip(RlBench *bench, const char *what, GError **error)
{
    g_autofree char *message = g_strdup_printf("%s not measured: %s", what, (*error)->message);
    if (bench->options->warn)
        bench->options->warn(bench->options->context, message);
    g_clear_error(error);
}
