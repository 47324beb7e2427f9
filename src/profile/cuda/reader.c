#include "profile/cuda/reader.h"

#include "profile/cuda/counters.h"
#include "profile/cuda/events.h"
#include "profile/event.h"

enum {
    MAX_DEVICES = 256,
    MAX_NAMES = 1 << 16,
    MAX_NAME_BYTES = 32 << 20,
};

typedef struct {
    double values[RL_COUNTER_COUNT];
    bool known[RL_COUNTER_COUNT];
    bool final;
} VariantCounters;

struct RlCudaProcess {
    RlCudaProgram *program;
    uint32_t number;
    GHashTable *names;    /* demangled, by the number that the process gave */
    GHashTable *counters; /* VariantCounters, by device and variant */
    RlRange *ranges;      /* RL_CUDA_RANGES_KEPT, by number; or NULL before the first */
    RlCudaGpu *gpus[MAX_DEVICES];
    RlCudaGpu *latest; /* a wait names no device, so it goes to the one last used */
    char *counting;    /* the kernel that is being counted, or NULL */
    gint64 counting_since;
    RlActivityKind kind; /* of the event that is being read */
    bool ended;
};

static void free_gpu(void *data)
{
    RlCudaGpu *gpu = data;
    rl_tally_free(gpu->tally);
    g_clear_pointer(&gpu->attribution, rl_attribution_free);
    g_free(gpu->why_not_sampling);
    g_free(gpu->name);
    g_free(gpu);
}

RlCudaProgram *rl_cuda_program_new(void)
{
    RlCudaProgram *program = g_new0(RlCudaProgram, 1);
    program->gpus = g_ptr_array_new_with_free_func(free_gpu);
    program->connected = g_ptr_array_new();
    program->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return program;
}

void rl_cuda_program_free(RlCudaProgram *program)
{
    g_ptr_array_unref(program->gpus);
    g_ptr_array_unref(program->connected);
    g_hash_table_unref(program->names);
    g_free(program->failure);
    g_free(program->why_not_counting);
    g_free(program->why_not_replaying);
    g_free(program);
}

guint rl_cuda_program_gpus_used(const RlCudaProgram *program)
{
    guint used = 0;
    for (guint i = 0; i < program->gpus->len; i++)
        used += !rl_tally_is_empty(((const RlCudaGpu *)program->gpus->pdata[i])->tally);
    return used;
}

const char *rl_cuda_program_stuck_kernel(const RlCudaProgram *program, double seconds)
{
    for (guint i = 0; i < program->connected->len; i++) {
        const RlCudaProcess *process = program->connected->pdata[i];
        if (process->counting && g_get_monotonic_time() - process->counting_since > seconds * G_USEC_PER_SEC)
            return process->counting;
    }
    return NULL;
}

RlCudaProcess *rl_cuda_process_new(RlCudaProgram *program)
{
    RlCudaProcess *process = g_new0(RlCudaProcess, 1);
    process->program = program;
    process->number = ++program->processes;
    process->names = g_hash_table_new(NULL, NULL);
    process->counters = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    program->unfinished++;
    g_ptr_array_add(program->connected, process);
    return process;
}

void rl_cuda_process_free(RlCudaProcess *process)
{
    g_ptr_array_remove(process->program->connected, process);
    g_hash_table_unref(process->names);
    g_hash_table_unref(process->counters);
    g_free(process->counting);
    g_free(process->ranges);
    g_free(process);
}

static RlCudaGpu *gpu_of(RlCudaProcess *process, uint64_t device)
{
    RlCudaGpu **gpu = &process->gpus[device % MAX_DEVICES];
    if (!*gpu) {
        g_ptr_array_add(process->program->gpus, *gpu = g_new0(RlCudaGpu, 1));
        (*gpu)->tally = rl_tally_new();
        rl_tally_select((*gpu)->tally, process->program->selection);
        (*gpu)->attribution = process->program->is_sampled ? rl_attribution_new() : NULL;
    }
    return *gpu;
}

/* Each process numbers its variants from 1. Those below 2^32 are the tasks of the samples. */
static uint64_t variant_of(const RlCudaProcess *process, uint64_t number)
{
    return number ? (uint64_t)process->number << 32 | (uint32_t)number : 0;
}

/* Processes number the GPUs differently, so they are matched by identity. */
static void read_device(RlCudaProcess *process, const RlEvent *event)
{
    const uint64_t *numbers = event->numbers;
    RlCudaGpu **known = &process->gpus[numbers[0] % MAX_DEVICES];
    for (guint i = 0; i < process->program->gpus->len && !*known; i++) {
        RlCudaGpu *other = process->program->gpus->pdata[i];
        if (other->name && other->identity == numbers[1])
            *known = other;
    }
    RlCudaGpu *gpu = gpu_of(process, numbers[0]);
    uint64_t *const fields[] = {&gpu->identity, &gpu->major,  &gpu->minor,     &gpu->units,
                                &gpu->clock,    &gpu->memory, &gpu->bandwidth, &gpu->l2_size};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        *fields[i] = numbers[1 + i];
    if (gpu->attribution)
        rl_attribution_set_bandwidth(gpu->attribution, (double)gpu->bandwidth);
    g_free(gpu->name);
    gpu->name = g_utf8_make_valid(*event->text ? event->text : "GPU", -1);
    if (!process->latest)
        process->latest = gpu;
}

static void read_name(RlCudaProcess *process, const RlEvent *event)
{
    RlCudaProgram *program = process->program;
    char *name = g_hash_table_lookup(program->names, event->text);
    if (!name && program->name_bytes < MAX_NAME_BYTES && g_hash_table_size(program->names) < MAX_NAMES) {
        name = rl_demangle(&program->demangler, event->text);
        g_hash_table_insert(program->names, g_strdup(event->text), name);
        program->name_bytes += strlen(event->text) + strlen(name);
    }
    if (g_hash_table_size(process->names) == 4 * MAX_NAMES)
        g_hash_table_remove_all(process->names);
    g_hash_table_insert(process->names, GSIZE_TO_POINTER(event->numbers[0]), name);
}

static RlRange range_of(const RlCudaProcess *process, uint64_t number)
{
    return process->ranges && number ? process->ranges[number % RL_CUDA_RANGES_KEPT] : (RlRange){0};
}

static void read_range(RlCudaProcess *process, const RlEvent *event)
{
    if (!process->program->selection)
        return;
    if (!process->ranges)
        process->ranges = g_new0(RlRange, RL_CUDA_RANGES_KEPT);
    process->ranges[event->numbers[0] % RL_CUDA_RANGES_KEPT] =
        rl_selection_enter(process->program->selection, range_of(process, event->numbers[1]), event->text);
}

/* Every activity's event starts with its device, stream, start and end. It may end with the number of its range. */
static void add_activity(RlCudaProcess *process, const RlEvent *event, RlActivity *activity)
{
    activity->kind = process->kind;
    activity->stream = event->numbers[1];
    activity->start = event->numbers[2];
    activity->end = event->numbers[3];
    activity->range = range_of(process, strtoull(event->text, NULL, 10));
    process->latest = gpu_of(process, event->numbers[0]);
    if (process->latest->attribution && rl_activity_runs_on_device(activity->kind) && !activity->variant)
        activity->variant = rl_attribution_add_activity(process->latest->attribution, activity);
    process->program->lost += !rl_tally_add(process->latest->tally, activity);
}

static void read_kernel(RlCudaProcess *process, const RlEvent *event)
{
    const uint64_t *numbers = event->numbers;
    RlActivity launch = {
        .name = g_hash_table_lookup(process->names, GSIZE_TO_POINTER(numbers[4])),
        .shape = {{numbers[5], numbers[6], numbers[7]}, {numbers[8], numbers[9], numbers[10]}, numbers[12]},
        .registers = numbers[11],
        .variant = variant_of(process, numbers[13]),
        .counted = numbers[14] != 0,
        .in_graph = numbers[15] != 0,
    };
    process->program->graph_kernels += numbers[15] != 0;
    add_activity(process, event, &launch);
}

static void read_transfer(RlCudaProcess *process, const RlEvent *event)
{
    add_activity(process, event, &(RlActivity){.bytes = event->numbers[4], .pinned = event->numbers[5] != 0});
}

static void read_wait(RlCudaProcess *process, const RlEvent *event)
{
    if (process->latest)
        rl_tally_add_wait(process->latest->tally, event->numbers[0], event->numbers[1]);
}

static void read_counting(RlCudaProcess *process, const RlEvent *event)
{
    if (!process->counting)
        process->counting_since = g_get_monotonic_time();
    g_free(process->counting);
    process->counting = g_strdup(event->text);
}

static void read_pause(RlCudaProcess *process, const RlEvent *event)
{
    rl_tally_add_pause(gpu_of(process, event->numbers[0])->tally, event->numbers[1], event->numbers[2]);
    g_clear_pointer(&process->counting, g_free);
}

/* The events of counters start with the device and the variant. */
static VariantCounters *counters_of(RlCudaProcess *process, const RlEvent *event)
{
    void *key = GSIZE_TO_POINTER(event->numbers[0] << 32 | (uint32_t)event->numbers[1]);
    if (!g_hash_table_contains(process->counters, key))
        g_hash_table_insert(process->counters, key, g_new0(VariantCounters, 1));
    return g_hash_table_lookup(process->counters, key);
}

static void update_counts(RlCudaProcess *process, const RlEvent *event, const VariantCounters *counters)
{
    const RlCounts counts = rl_counters_to_counts(counters->values, counters->known);
    rl_tally_set_counts(gpu_of(process, event->numbers[0])->tally, variant_of(process, event->numbers[1]), &counts,
                        counters->final);
}

static void read_counter(RlCudaProcess *process, const RlEvent *event)
{
    const int counter = rl_counter_find(event->text);
    if (counter < 0)
        return;
    VariantCounters *counters = counters_of(process, event);
    counters->values[counter] = event->numbers[2] * (counter == RL_COUNTER_SECONDS ? 1e-9 : 1);
    counters->known[counter] = true;
    update_counts(process, event, counters);
}

static void read_counted(RlCudaProcess *process, const RlEvent *event)
{
    VariantCounters *counters = counters_of(process, event);
    counters->final = true;
    update_counts(process, event, counters);
}

static void keep_first(char **kept, const char *text)
{
    if (!*kept)
        *kept = g_strdup(text);
}

static void read_metric(RlCudaProcess *process, const RlEvent *event)
{
    rl_cuda_channels_add(&gpu_of(process, event->numbers[0])->channels, event->text, (double)event->numbers[2]);
}

static void read_sample(RlCudaProcess *process, const RlEvent *event)
{
    const RlCudaGpu *gpu = gpu_of(process, event->numbers[0]);
    RlSample sample = {.start = event->numbers[1], .end = event->numbers[2]};
    for (RlChannel channel = 0; channel < RL_CHANNEL_COUNT; channel++)
        sample.values[channel] = (float)((double)event->numbers[3 + channel] * gpu->channels.weights[channel]);
    if (gpu->attribution)
        rl_attribution_add_sample(gpu->attribution, &sample);
}

static void read_unsampled(RlCudaProcess *process, const RlEvent *event)
{
    keep_first(&gpu_of(process, event->numbers[0])->why_not_sampling, event->text);
}

static void read_refused(RlCudaProcess *process, const RlEvent *event)
{
    keep_first(&process->program->why_not_counting, event->text);
}

static void read_single(RlCudaProcess *process, const RlEvent *event)
{
    keep_first(&process->program->why_not_replaying, event->text);
}

static void read_end(RlCudaProcess *process, const RlEvent *event)
{
    if (*event->text)
        keep_first(&process->program->failure, event->text);
    process->program->unfinished -= !process->ended;
    process->ended = true;
}

static void read_lost(RlCudaProcess *process, const RlEvent *event)
{
    process->program->lost += event->numbers[0];
}

static const struct {
    const char *word;
    void (*read)(RlCudaProcess *process, const RlEvent *event);
    int numbers;
    RlActivityKind kind;
} event_types[] = {
    {"kernel", read_kernel, 16, RL_ACTIVITY_KERNEL},
    {"sample", read_sample, 3 + RL_CHANNEL_COUNT, 0},
    {"upload", read_transfer, 6, RL_ACTIVITY_UPLOAD},
    {"download", read_transfer, 6, RL_ACTIVITY_DOWNLOAD},
    {"copy", read_transfer, 6, RL_ACTIVITY_DEVICE_COPY},
    {"peer", read_transfer, 6, RL_ACTIVITY_PEER_COPY},
    {"memset", read_transfer, 6, RL_ACTIVITY_FILL},
    {"alloc", read_transfer, 6, RL_ACTIVITY_ALLOC},
    {"free", read_transfer, 6, RL_ACTIVITY_FREE},
    {"wait", read_wait, 2, 0},
    {"range", read_range, 2, 0},
    {"name", read_name, 1, 0},
    {"device", read_device, 9, 0},
    {"metric", read_metric, 3, 0},
    {"unsampled", read_unsampled, 1, 0},
    {"process", NULL, 1, 0},
    {"counting", read_counting, 0, 0},
    {"counter", read_counter, 3, 0},
    {"counted", read_counted, 2, 0},
    {"pause", read_pause, 3, 0},
    {"refused", read_refused, 0, 0},
    {"single", read_single, 0, 0},
    {"lost", read_lost, 1, 0},
    {"end", read_end, 0, 0},
};

void rl_cuda_process_read(RlCudaProcess *process, const char *line)
{
    RlEvent event;
    for (size_t i = 0; i < G_N_ELEMENTS(event_types); i++) {
        if (!rl_event_read(line, event_types[i].word, event_types[i].numbers, &event))
            continue;
        process->kind = event_types[i].kind;
        if (event_types[i].read)
            event_types[i].read(process, &event);
        return;
    }
    process->program->lost++;
}
