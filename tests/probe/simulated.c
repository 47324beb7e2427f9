#include "tests/probe/simulated.h"

#include "backend/nvidia.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

enum {
    KIB = 1 << 10,
    MIB = 1 << 20,
    UNIT_THREADS = 1024
};

/* A large buffer holds no words, only the rule that gives them. */
struct RlBuffer {
    size_t bytes;
    uint32_t *words;
    enum {
        WIPED,
        FILLED,
        WRITTEN,
        TRIAD
    } rule;
    uint32_t seed, other_seed, stride;
    bool was_fetched; /* so that timed downloads need not work the words out again */
    uint32_t lines, line_words;
    double first_writers; /* the threads that placed its pages */
};

struct RlCompiled {
    RlKernelSpec spec;
};

typedef struct {
    RlBackend base;
    GRand *random;
    GPtrArray *kernels;
    double allocated;
    int runs;
} Simulated;

static Planted *planted;

Planted planted_gpu(void)
{
    return (Planted){
        .identity = "one card",
        .units = 6,
        .clock = 1.5e9,
        .fp32 = 2.3e12,
        .fp64 = 72e9,
        .tensor_fp16 = 9e12,
        .watts = 80,
        .levels = {[RL_LEVEL_SHARED] = {0, 1.1e12, 20e-9},
                   [RL_LEVEL_L1] = {128 * KIB, 1e12, 25e-9},
                   [RL_LEVEL_L2] = {4 * MIB, 400e9, 140e-9, 4 * MIB},
                   [RL_LEVEL_DRAM] = {0, 150e9, 400e-9}},
        .write_rate = 155e9,
        .copy_rate = 140e9,
        .pins = 168e9,
        .link_rate = 12e9,
        .launch_gap = 1.5e-6,
        .host_launch = 4e-6,
        .registers = 65536,
        .free_memory = 330.0 * MIB,
        .noise = 0.02,
    };
}

Planted planted_cpu(void)
{
    return (Planted){
        .identity = "one processor",
        .is_cpu = true,
        .units = 4,
        .clock = 3e9,
        .fp32 = 380e9,
        .fp64 = 190e9,
        .levels = {[RL_LEVEL_L1] = {32 * KIB, 750e9, 1.4e-9, 32 * KIB},
                   [RL_LEVEL_L2] = {2 * MIB, 370e9, 4.5e-9, 2 * MIB},
                   [RL_LEVEL_L3] = {24 * MIB, 180e9, 14e-9, 24 * MIB},
                   [RL_LEVEL_DRAM] = {0, 40e9, 90e-9}},
        .write_rate = 35e9,
        .copy_rate = 38e9,
        .host_launch = 1e-6,
        .free_memory = 8e9,
        .noise = 0.02,
    };
}

static bool list(GArray *infos, GError **error)
{
    (void)error;
    RlBackendInfo info = {
        .id = "cuda:0",
        .name = "Simulated",
        .is_cpu = planted->is_cpu,
        .capabilities = RL_HAS_CYCLE_COUNTER | RL_HAS_HARDWARE_UNITS,
        .units = planted->units,
        .unit_threads = 1,
        .block_threads = 1,
        .largest_buffer = SIZE_MAX,
        .set_count = 1,
        .sets = {{"avx2", 1U << RL_TYPE_FP32 | 1U << RL_TYPE_FP64, 32, 12}},
    };
    if (!planted->is_cpu) {
        rl_nvidia_describe(&info, 0, 50);
        info.has_link = true;
        info.capabilities |= RL_HAS_SHARED_MEMORY | RL_HAS_REGISTER_COUNTS;
        info.unit_threads = info.block_threads = UNIT_THREADS;
        info.matrix[RL_TYPE_FP16] =
            (RlMatrixInstruction){16, 8, 8, 32, 2, RL_FAMILY_MMA, 1U << RL_FORM_HALF_SUMS | 1U << RL_FORM_SPARSE};
    }
    if (planted->like) {
        info.capabilities |= planted->like->capabilities;
        info.sets[0] = planted->like->sets[0];
        memcpy(info.matrix, planted->like->matrix, sizeof info.matrix);
    }
    info.architecture[0] = '\0';
    g_strlcpy(info.identity, planted->identity, sizeof info.identity);
    static const char *const sizes[] = {"l1.size", "l2.size", "l3.size"};
    for (int i = 0; i < 3; i++)
        rl_info_add_fact(&info, sizes[i], planted->levels[RL_LEVEL_L1 + i].said);
    rl_info_add_fact(&info, "memory.bus", planted->pins ? 8 : 0);
    rl_info_add_fact(&info, "memory.rate", planted->pins);
    rl_info_add_fact(&info, "registers", planted->registers);
    if (planted->offline)
        rl_info_add_condition(&info, "offline", "%s", planted->offline);
    g_array_append_val(infos, info);
    return true;
}

static RlBackend *open_device(int index, const RlBackendInfo *info, GError **error)
{
    (void)index, (void)info, (void)error;
    Simulated *simulated = g_new0(Simulated, 1);
    simulated->random = g_rand_new();
    simulated->kernels = g_ptr_array_new_with_free_func(g_free);
    return &simulated->base;
}

static void close_device(RlBackend *backend)
{
    Simulated *simulated = (Simulated *)backend;
    g_assert_cmpfloat(simulated->allocated, ==, 0);
    g_rand_free(simulated->random);
    g_ptr_array_unref(simulated->kernels);
    g_free(simulated);
}

static void *allocate(RlBackend *backend, RlMemory memory, size_t bytes, GError **error)
{
    Simulated *simulated = (Simulated *)backend;
    if (memory == RL_MEMORY_PINNED)
        return g_malloc(bytes);
    if (simulated->allocated + (double)bytes > (planted->allocatable ? planted->allocatable : planted->free_memory)) {
        rl_fail(error, RL_ERROR_FAILED, "out of memory");
        return NULL;
    }
    simulated->allocated += (double)bytes;
    return g_memdup2(&(RlBuffer){bytes, .words = bytes < MIB ? g_malloc0(bytes) : NULL}, sizeof(RlBuffer));
}

static void release(RlBackend *backend, RlMemory memory, void *allocation)
{
    if (memory == RL_MEMORY_DEVICE) {
        ((Simulated *)backend)->allocated -= (double)((RlBuffer *)allocation)->bytes;
        g_free(((RlBuffer *)allocation)->words);
    }
    g_free(allocation);
}

static RlCompiled *compile(RlBackend *backend, const RlKernelSpec *spec, GError **error)
{
    if (g_strcmp0(spec->name, planted->broken) == 0) {
        rl_fail(error, RL_ERROR_FAILED, "the compiler crashed");
        return NULL;
    }
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (planted->texts && g_hash_table_add(planted->texts, rl_kernel_text(spec)))
        planted->late_texts += ((Simulated *)backend)->allocated > 0;
    RlCompiled *kernel = g_memdup2(spec, sizeof *spec);
    g_ptr_array_add(((Simulated *)backend)->kernels, kernel);
    return kernel;
}

static int count_registers(RlCompiled *kernel)
{
    return rl_kernel_define(&kernel->spec, "LIVE") + 9;
}

static uint32_t word_at(const RlBuffer *buffer, uint32_t i)
{
    if (buffer->rule == FILLED)
        return rl_word(i * buffer->stride, buffer->seed);
    if (buffer->rule == TRIAD)
        return rl_word(i, buffer->seed) + 3 * rl_word(i, buffer->other_seed);
    return buffer->rule == WRITTEN ? rl_word(i % 64, buffer->seed) : 0;
}

static void set_rule(RlBuffer *buffer, RlBuffer rule)
{
    rule.first_writers = buffer->first_writers;
    rule.bytes = buffer->bytes;
    rule.words = buffer->words;
    *buffer = rule;
}

static double copy(const RlOperation *operation)
{
    RlBuffer *buffer = operation->copy.buffer;
    size_t first = operation->copy.offset / 4, bytes = operation->copy.bytes;
    uint32_t *host = operation->copy.host;
    g_assert_cmpuint(4 * first + bytes, <=, buffer->bytes);
    bool uploads = operation->kind == RL_OPERATION_UPLOAD;
    if (buffer->words)
        memcpy(uploads ? buffer->words + first : host, uploads ? host : buffer->words + first, bytes);
    else if (uploads)
        set_rule(buffer, (RlBuffer){.rule = host[0] == rl_word(0, 1) ? FILLED : WIPED, .seed = 1, .stride = 1});
    else if (bytes < MIB || !buffer->was_fetched)
        for (size_t i = 0; i < bytes / 4; i++)
            host[i] = word_at(buffer, (uint32_t)(first + i));
    buffer->was_fetched |= !uploads && bytes >= MIB;
    return planted->link_rate ? (double)bytes / planted->link_rate : 0;
}

/* Seconds for a byte, or for a dependent load, in a working set that `units` share out. */
static double cost(double size, double units, bool is_latency)
{
    double seconds = 0, served = 0;
    for (RlLevel level = RL_LEVEL_L1; level < RL_LEVEL_COUNT; level++) {
        const PlantedLevel *at = &planted->levels[level];
        double holds = at->size * (level == RL_LEVEL_L1                      ? units
                                   : level == RL_LEVEL_L2 && planted->is_cpu ? units / planted->units
                                                                             : 1);
        double hits = planted->replaces_at_random ? pow(holds / size, 3) : holds >= size;
        hits = level == RL_LEVEL_DRAM ? 1 : fmin(hits, 1);
        if (hits > served)
            seconds += (hits - served) * (is_latency ? at->latency : 1 / at->rate);
        served = fmax(served, hits);
    }
    return seconds;
}

typedef struct {
    RlProbeTask task;
    RlBuffer *a, *b, *c;
    uint32_t *out;
    double threads, size;
    bool is_checked; /* few enough rounds to be worth working out */
} Call;

static bool is(const Call *call, const char *name)
{
    return g_str_has_prefix(call->task.spec.name, name);
}

static double compute(const Call *call)
{
    const RlKernelSpec *spec = &call->task.spec;
    double steps = (double)call->task.rounds * RL_PEAK_STEPS;
    int values = rl_kernel_define(spec, "CHAINS") * rl_kernel_define(spec, "WIDTH");
    RlType type = rl_kernel_define(spec, "TYPE");
    uint32_t words[256];
    for (uint32_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = word_at(call->a, i);
    for (size_t thread = 0; call->is_checked && thread < (size_t)call->threads; thread++) {
        double sum = thread < 64 ? rl_task_peak_result(&call->task, words + thread) : 0;
        call->out[thread] = thread >= 64            ? call->out[thread % 64]
                            : type == RL_TYPE_INT32 ? (uint32_t)sum
                                                    : rl_float_bits((float)sum);
    }
    double rate = (type == RL_TYPE_FP64 ? planted->fp64 : planted->fp32) * fmin(call->threads / planted->units, 1);
    return steps * (values == 1 ? 4 / planted->clock : 2 * values * call->threads / rate);
}

/* At the rates of simulated.h. */
static double special_or_atomics(const Call *call)
{
    double operations = call->task.rounds * rl_task_work(&call->task), cycle = 1 / planted->clock;
    if (is(call, "special")) {
        compute(call);
        return operations * cycle / (PLANTED_SPECIAL_LANES * planted->units);
    }
    call->out[0] += (uint32_t)(uint64_t)operations;
    double queues = is(call, "count_shared") || call->task.parameter ? planted->units : 1;
    return operations * cycle * (call->task.parameter ? 1 : PLANTED_CONTENDED_CYCLES) / queues;
}

static double walk(const Call *call)
{
    int walks = (int)call->threads * MAX(rl_kernel_define(&call->task.spec, "CHAINS"), 1);
    for (int k = 0; call->is_checked && k < walks; k++)
        for (uint32_t step = 0; step < call->task.rounds * RL_CHASE_STEPS; step++)
            call->out[k] = rl_next_line(call->out[k] / call->a->line_words, call->a->lines) * call->a->line_words;
    double latency = is(call, "shared") ? planted->levels[RL_LEVEL_SHARED].latency : cost(call->size, 1, true);
    if (call->a->first_writers > 1 && call->size > planted->levels[RL_LEVEL_L3].size)
        latency += planted->remote_latency / 2;
    return (double)call->task.rounds * RL_CHASE_STEPS * latency;
}

/* A unit waits for PLANTED_READS_IN_FLIGHT at once. Only the threads that a check looks at get their sums. */
static double read_randomly(const Call *call)
{
    uint32_t steps = call->task.rounds * RL_RANDOM_STEPS, last = (uint32_t)call->threads - 1;
    for (uint32_t thread = 0; call->is_checked && thread <= last; thread += MAX(last, 1))
        for (uint32_t step = 0, seed = call->out[thread]; step < steps; step++)
            call->out[thread] += word_at(call->a, rl_random_place(seed, thread, step, (uint32_t)(call->size / 4)));
    return call->threads * steps * cost(call->size, 1, true) / (planted->units * PLANTED_READS_IN_FLIGHT);
}

static double sum_up(const Call *call)
{
    bool is_shared = is(call, "shared");
    uint32_t passes = call->task.rounds * (is_shared ? RL_SHARED_STEPS * call->task.grid[0] : 1);
    uint64_t bytes = is_shared ? RL_SHARED_BYTES : call->task.size;
    if (!call->a->lines)
        call->out[0] = passes * (rl_hash((uint32_t)(bytes / 4) + call->a->seed) - rl_hash(call->a->seed));
    double each = is_shared ? (is(call, "shared_conflicts") ? 32 : 1) / planted->levels[RL_LEVEL_SHARED].rate
                            : cost(call->size, planted->is_cpu ? planted->units : 1, false);
    return (double)bytes * passes * each;
}

static double move(const Call *call)
{
    const RlProbeTask *task = &call->task;
    double bytes = call->size * task->rounds;
    if (is(call, "fill") || is(call, "write")) {
        RlBuffer rule = {.rule = is(call, "fill") ? FILLED : WRITTEN, .seed = task->parameter, .stride = 1};
        set_rule(is(call, "fill") ? call->a : call->b, rule);
        return bytes / planted->write_rate;
    }
    set_rule(call->b, (RlBuffer){.rule = is(call, "triad") ? TRIAD : FILLED,
                                 .seed = call->a->seed,
                                 .other_seed = call->c->seed,
                                 .stride = is(call, "gather") ? task->parameter : 1});
    return (is(call, "triad") ? 3 : 2) * bytes / planted->copy_rate;
}

static double execute(const Call *call)
{
    const RlProbeTask *task = &call->task;
    double cycles = (double)task->rounds * RL_CLOCK_CYCLES;
    if (is(call, "empty") || g_strcmp0(task->spec.name, planted->idle) == 0)
        return 1e-9 * task->grid[0];
    if (call->a->first_writers == 0)
        call->a->first_writers = call->threads;
    if (is(call, "link")) {
        call->a->lines = (uint32_t)(task->size / task->parameter);
        call->a->line_words = task->parameter / 4;
        return 0;
    }
    if (is(call, "clock_load")) {
        call->out[0] = planted->busy_runs > 0 ? (uint32_t)(cycles / 2) : 0;
        return cycles / planted->clock / (planted->busy_runs > 0 && !planted->is_cpu ? 2 : 1);
    }
    if (is(call, "resident")) {
        int registers = (count_registers(&(RlCompiled){task->spec}) + 7) / 8 * 8;
        call->out[1] = planted->units * (MIN(planted->registers / registers, UNIT_THREADS) / task->block[0]);
        return cycles / planted->clock;
    }
    if (is(call, "special") || is(call, "count_"))
        return special_or_atomics(call);
    if (is(call, "tensor")) {
        double products = (double)task->rounds * RL_TENSOR_STEPS * 16 * 8 * 8 * call->threads / 32;
        call->out[0] = rl_float_bits((float)products);
        bool has_half_sums = rl_kernel_define(&task->spec, "FORM") == RL_FORM_HALF_SUMS;
        return 2 * products / planted->tensor_fp16 / (has_half_sums ? PLANTED_HALF_SUMS_GAIN : 1);
    }
    if (is(call, "random_reads"))
        return read_randomly(call);
    if (is(call, "chase") || is(call, "flight") || is(call, "shared_chase"))
        return walk(call);
    return is(call, "peak") ? compute(call) : is(call, "read") || is(call, "shared") ? sum_up(call) : move(call);
}

static double launch(const RlLaunch *given)
{
    const RlArgument *arguments = given->arguments;
    Call call = {
        .task = {given->kernel->spec,
                 {given->grid[0], given->grid[1]},
                 {given->block[0], given->block[1]},
                 arguments[RL_ARGUMENT_SIZE].u64,
                 arguments[RL_ARGUMENT_ROUNDS].u32,
                 arguments[RL_ARGUMENT_PARAMETER].u32},
        .a = arguments[RL_ARGUMENT_A].buffer,
        .b = arguments[RL_ARGUMENT_B].buffer,
        .c = arguments[RL_ARGUMENT_C].buffer,
        .out = arguments[RL_ARGUMENT_OUT].buffer->words,
    };
    call.threads = (double)rl_task_threads(&call.task);
    call.size = (double)call.task.size;
    call.is_checked = call.task.rounds <= 2;
    g_assert_cmpuint(call.task.size, <=, call.a->bytes);
    double seconds = execute(&call);
    planted->longest_launch = fmax(planted->longest_launch, seconds);
    return seconds + planted->launch_gap;
}

static bool run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error)
{
    (void)error;
    double queues[2] = {0};
    for (const RlOperation *operation = batch->operations; operation < batch->operations + batch->count; operation++)
        queues[operation->queue] +=
            operation->kind == RL_OPERATION_LAUNCH ? launch(&operation->launch) : copy(operation);
    double pass = fmax(fmax(queues[0], queues[1]), batch->stopwatch == RL_STOPWATCH_WALL ? planted->host_launch : 0);
    GRand *random = ((Simulated *)backend)->random;
    double slowdown = 1 + planted->noise * g_rand_double(random) * (g_rand_int_range(random, 0, 10) ? 1 : 20);
    if (planted->swing_period && ((Simulated *)backend)->runs++ % planted->swing_period < 6)
        slowdown /= 1.05;
    bool is_busy = planted->busy_runs-- > 0;
    elapsed->wall = elapsed->device = pass * (double)batch->passes * slowdown * (is_busy ? 2 : 1);
    elapsed->stolen = is_busy && planted->is_cpu ? elapsed->device / 2 : 0;
    return true;
}

static void read_status(RlBackend *backend, RlStatus *status)
{
    (void)backend;
    *status =
        (RlStatus){.free_memory = (size_t)planted->free_memory, .watts = planted->watts, .shared = planted->is_shared};
}

RlBackend *simulated_open(Planted *device, guint32 seed)
{
    static const RlBackendOps ops = {
        .version = RL_BACKEND_VERSION,
        .list = list,
        .open = open_device,
        .close = close_device,
        .allocate = allocate,
        .release = release,
        .compile = compile,
        .run = run,
        .status = read_status,
        .registers = count_registers,
    };
    static const RlBackendEntry entry = {"simulated", .ops = &ops};
    planted = device;
    RlBackend *backend = rl_backend_open_entry(test_context(), &entry, 0, NULL);
    g_rand_set_seed(((Simulated *)backend)->random, seed);
    return backend;
}
