#include "profile/opencl/reader.h"

#include "profile/event.h"

enum {
    MAX_DEVICES = 256,
    MAX_KERNELS = 1 << 16,
    MAX_VARIANTS = 1 << 16,
    LONGEST_NAME = 512,
};

typedef struct {
    RlOpenclProgram *program;
    uint32_t number;
    RlOpenclDevice *latest; /* a wait names no device, so it goes to the one last used */
    RlActivityKind kind;    /* of the event that is being read */
    bool has_ended;
} Process;

static void free_device(void *data)
{
    RlOpenclDevice *device = data;
    rl_tally_free(device->tally);
    g_free(device->name);
    g_free(device->board);
    g_free(device);
}

static void free_kernel(void *data)
{
    RlOpenclKernel *kernel = data;
    g_free(kernel->name);
    g_free(kernel->why_unknown);
    g_free(kernel);
}

RlOpenclProgram *rl_opencl_program_new(RlSelection *selection)
{
    RlOpenclProgram *program = g_new0(RlOpenclProgram, 1);
    program->selection = selection;
    program->devices = g_ptr_array_new_with_free_func(free_device);
    program->kernels = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_kernel);
    program->variants = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    return program;
}

void rl_opencl_program_free(RlOpenclProgram *program)
{
    g_ptr_array_unref(program->devices);
    g_hash_table_unref(program->kernels);
    g_hash_table_unref(program->variants);
    g_free(program);
}

guint rl_opencl_program_devices_used(const RlOpenclProgram *program)
{
    guint used = 0;
    for (guint i = 0; i < program->devices->len; i++)
        used += !rl_tally_is_empty(((const RlOpenclDevice *)program->devices->pdata[i])->tally);
    return used;
}

void *rl_opencl_process_new(RlOpenclProgram *program)
{
    program->unfinished++;
    return g_memdup2(&(Process){.program = program, .number = ++program->processes}, sizeof(Process));
}

void rl_opencl_process_free(void *process)
{
    g_free(process);
}

static RlOpenclDevice *find_device(const Process *process, uint64_t identity)
{
    const GPtrArray *devices = process->program->devices;
    for (guint i = 0; i < devices->len; i++)
        if (((RlOpenclDevice *)devices->pdata[i])->identity == identity)
            return devices->pdata[i];
    return NULL;
}

static char *name_from(const RlEvent *event)
{
    return g_strstrip(g_utf8_make_valid(event->text, (gssize)strnlen(event->text, LONGEST_NAME)));
}

static void read_device(Process *process, const RlEvent *event)
{
    const uint64_t *numbers = event->numbers;
    if (find_device(process, numbers[0]) || process->program->devices->len == MAX_DEVICES)
        return;
    const RlOpenclDevice device = {
        .identity = numbers[0],
        .name = name_from(event),
        .is_cpu = numbers[1],
        .is_integrated = numbers[2],
        .units = numbers[3],
        .megahertz = numbers[4],
        .memory = numbers[5],
        .major = numbers[6],
        .minor = numbers[7],
        .has_fp64 = numbers[8],
        .tally = rl_tally_new(),
    };
    rl_tally_select(device.tally, process->program->selection);
    g_ptr_array_add(process->program->devices, g_memdup2(&device, sizeof device));
}

static void read_board(Process *process, const RlEvent *event)
{
    RlOpenclDevice *device = find_device(process, event->numbers[0]);
    if (device && !device->board)
        device->board = name_from(event);
}

static void read_name(Process *process, const RlEvent *event)
{
    GHashTable *kernels = process->program->kernels;
    if (g_hash_table_contains(kernels, &event->numbers[0]) || g_hash_table_size(kernels) == MAX_KERNELS)
        return;
    RlOpenclKernel *kernel = g_new(RlOpenclKernel, 1);
    *kernel = (RlOpenclKernel){event->numbers[0], name_from(event), .has_source = event->numbers[1]};
    g_hash_table_insert(kernels, &kernel->number, kernel);
}

/* Of several processes that capture one variant, the first counts. */
static void read_capture(Process *process, const RlEvent *event)
{
    const uint64_t *numbers = event->numbers;
    GHashTable *variants = process->program->variants;
    RlOpenclKernel *kernel = g_hash_table_lookup(process->program->kernels, &numbers[0]);
    if (!kernel || g_hash_table_contains(variants, &numbers[2]) || g_hash_table_size(variants) == MAX_VARIANTS)
        return;
    RlOpenclVariant *variant = g_new(RlOpenclVariant, 1);
    *variant = (RlOpenclVariant){.kernel = kernel, .shape = numbers[1], .number = numbers[2], .capture = numbers[3]};
    g_hash_table_insert(variants, &variant->number, variant);
}

/* Every command's event starts with its device, queue, start, end and a bound on the lead of the host's clock. The
 * least bound is the nearest, until the clocks may have drifted past it. Returns the device, or NULL. */
static RlOpenclDevice *read_times(const Process *process, const RlEvent *event, RlActivity *activity)
{
    const int64_t ticks_to_drift_by_one = 10000, another_clock = 1000000000;
    RlOpenclDevice *device = find_device(process, event->numbers[0]);
    if (!device)
        return NULL;
    const uint64_t start = event->numbers[2], lead = event->numbers[4];
    const int64_t excess = (int64_t)(lead - device->lead), age = (int64_t)(start - device->lead_at);
    if (!device->lead_at || excess <= age / ticks_to_drift_by_one || excess > another_clock) {
        device->lead = lead;
        device->lead_at = start;
    }
    activity->stream = event->numbers[1] + process->number;
    activity->start = start + device->lead;
    activity->end = event->numbers[3] + device->lead;
    return device;
}

static bool add_activity(Process *process, const RlEvent *event, RlActivity *activity)
{
    activity->kind = process->kind;
    process->latest = read_times(process, event, activity);
    const bool is_added = process->latest && rl_tally_add(process->latest->tally, activity);
    process->program->lost += !is_added;
    return is_added;
}

static RlLaunchShape shape_of(const uint64_t global[3], const uint64_t local[3], uint64_t local_bytes)
{
    RlLaunchShape shape = {.shared = local_bytes};
    for (int i = 0; i < 3; i++) {
        shape.block[i] = local[i];
        shape.grid[i] = MIN(local[i] ? (global[i] + local[i] - 1) / local[i] : global[i], G_MAXUINT32);
    }
    return shape;
}

static void read_kernel(Process *process, const RlEvent *event)
{
    const uint64_t *numbers = event->numbers;
    RlOpenclKernel *kernel = g_hash_table_lookup(process->program->kernels, &numbers[5]);
    RlActivity launch = {.name = kernel ? kernel->name : NULL,
                         .shape = shape_of(&numbers[6], &numbers[9], numbers[12]),
                         .variant = numbers[13]};
    if (!add_activity(process, event, &launch) || !kernel)
        return;
    const double seconds = (launch.end - launch.start) * 1e-9;
    kernel->seconds += seconds;
    RlOpenclVariant *variant = g_hash_table_lookup(process->program->variants, &launch.variant);
    if (!variant)
        return;
    variant->seconds += seconds;
    if (++variant->launches == 1)
        variant->captured_seconds = seconds;
}

static void read_transfer(Process *process, const RlEvent *event)
{
    if (event->numbers[5] > 0)
        add_activity(process, event, &(RlActivity){.bytes = event->numbers[5], .pinned = event->numbers[6] != 0});
}

static void read_pause(Process *process, const RlEvent *event)
{
    RlActivity read;
    const RlOpenclDevice *device = read_times(process, event, &read);
    if (device)
        rl_tally_add_pause(device->tally, read.start, read.end);
}

static void read_wait(Process *process, const RlEvent *event)
{
    if (process->latest)
        rl_tally_add_wait(process->latest->tally, event->numbers[0], event->numbers[1]);
}

static void read_initialised(Process *process, const RlEvent *event)
{
    process->program->initialised += event->numbers[0];
}

static void read_lost(Process *process, const RlEvent *event)
{
    process->program->lost += event->numbers[0];
}

static void read_end(Process *process, const RlEvent *event)
{
    read_lost(process, event);
    process->program->unfinished -= !process->has_ended;
    process->has_ended = true;
}

static const struct {
    const char *word;
    void (*read)(Process *process, const RlEvent *event);
    int numbers;
    RlActivityKind kind;
} lines[] = {
    {"kernel", read_kernel, 14, RL_ACTIVITY_KERNEL},
    {"wait", read_wait, 2, 0},
    {"upload", read_transfer, 7, RL_ACTIVITY_UPLOAD},
    {"download", read_transfer, 7, RL_ACTIVITY_DOWNLOAD},
    {"copy", read_transfer, 7, RL_ACTIVITY_DEVICE_COPY},
    {"fill", read_transfer, 7, RL_ACTIVITY_FILL},
    {"name", read_name, 2, 0},
    {"capture", read_capture, 4, 0},
    {"pause", read_pause, 5, 0},
    {"device", read_device, 9, 0},
    {"board", read_board, 1, 0},
    {"initialised", read_initialised, 1, 0},
    {"lost", read_lost, 1, 0},
    {"end", read_end, 1, 0},
};

void rl_opencl_process_read(void *data, const char *line)
{
    Process *process = data;
    RlEvent event;
    size_t i = 0;
    while (i < G_N_ELEMENTS(lines) && !rl_event_read(line, lines[i].word, lines[i].numbers, &event))
        i++;
    if (i == G_N_ELEMENTS(lines)) {
        process->program->lost++;
        return;
    }
    process->kind = lines[i].kind;
    lines[i].read(process, &event);
}
