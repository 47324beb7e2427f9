#include "import/pytorch/pytorch.h"

#include "core/limits.h"
#include "import/profiles/profiler.h"
#include "import/pytorch/join.h"

#include <math.h>

enum {
    MOST_GPUS = 64,
    MOST_THREADS = 4096,
    MOST_NAME_BYTES = 32 << 20,
    SORT_MEMORY = 8 << 20,
};

static const RlProfiler pytorch = {
    .tool = "PyTorch's profiler",
    .advice = "with `record_shapes=True`, PyTorch 2.1 and later record the work of their own operators",
};

/* A name is valid UTF-8. */
typedef struct {
    bool is_tf32; /* of a kernel that does fp32 products on the tensor cores */
    char text[];
} Name;

typedef struct {
    RlImport *import;
    const char *source;
    RlTorchOperators *operators;
    RlSelection *ranges;
    RlTorchJoin *join;
    GHashTable *names; /* Name, by its text as it was read */
    size_t name_bytes;
    GHashTable *threads; /* the number of each, by "PROCESS THREAD" */
    RlProfiledRun *gpus[MOST_GPUS];
    RlTally *tallies[MOST_GPUS];
    bool has_gpu_work, has_launches, has_operators, has_values, has_other_accelerator;
} Reader;

static void clear_reader(Reader *reader)
{
    for (int i = 0; i < MOST_GPUS; i++) {
        g_clear_pointer(&reader->gpus[i], rl_profiled_run_free);
        g_clear_pointer(&reader->tallies[i], rl_tally_free);
    }
    rl_torch_join_free(reader->join);
    rl_selection_free(reader->ranges);
    rl_torch_operators_free(reader->operators);
    g_hash_table_unref(reader->names);
    g_hash_table_unref(reader->threads);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

bool rl_pytorch_recognises(RlRegexes *regexes, const RlSource *source)
{
    size_t length;
    const char *text = rl_source_ahead(source, &length);
    text += strspn(text, " \t\r\n");
    return (*text == '{' && strstr(text, "\"traceEvents\"")) ||
           (*text == '[' && rl_regex_matches(regexes, "\\A\\[\\s*\\{[\\s\\S]{0,4096}?\"ph\"\\s*:", text));
}

static const Name *keep_name(Reader *reader, const char *text, GError **error)
{
    Name *name = g_hash_table_lookup(reader->names, text);
    if (name)
        return name;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const size_t size = strlen(valid) + 1, overhead = 64;
    reader->name_bytes += 2 * size + overhead;
    if (reader->name_bytes > MOST_NAME_BYTES) {
        rl_fail(error, RL_ERROR_INPUT, "its distinct names take more than the limit of %d MiB", MOST_NAME_BYTES >> 20);
        return NULL;
    }
    name = g_malloc(sizeof *name + size);
    reader->has_launches |= rl_regex_matches(
        reader->import->regexes,
        "\\A(?:aten::_?(?:cudnn|miopen|flash_attention|efficient_attention|record_stream|fused_dropout)|nccl:)", valid);
    name->is_tf32 = rl_regex_matches(reader->import->regexes, "[tx]f32|tensorop|nvjet|s1688|Cijk_\\w+_S_MX_", valid);
    memcpy(name->text, valid, size);
    g_hash_table_insert(reader->names, g_strdup(text), name);
    return name;
}

static bool is_one_of(const char *text, const char *const *words)
{
    while (*words && (**words != *text || strcmp(*words, text) != 0))
        words++;
    return *words;
}

static RlProfiledRun *run_of(Reader *reader, guint device)
{
    if (!reader->gpus[device])
        reader->gpus[device] = rl_profiled_run_new(&pytorch, reader->source);
    return reader->gpus[device];
}

/* ROCm gives a compute capability too, which is none of NVIDIA's. It calls some cards only "AMD Radeon Graphics". */
static void take_device(void *data, const RlTorchEvent *device)
{
    const char *name = device->name->str;
    const guint64 *args = device->args, nvidia_warp = 32;
    if (args[RL_ARG_DEVICE] >= MOST_GPUS || !*name || g_str_equal(name, "AMD Radeon Graphics"))
        return;
    RlProfiledRun *run = run_of(data, (guint)args[RL_ARG_DEVICE]);
    g_free(run->gpu);
    g_autofree char *respaced = rl_without_hard_spaces(rl_text_of(name));
    run->gpu = g_utf8_make_valid(respaced, -1);
    rl_metrics_set(&run->gpu_metrics, RL_METRIC_GPU_UNITS, (double)args[RL_ARG_UNITS]);
    rl_metrics_set(&run->gpu_metrics, RL_METRIC_GPU_MEMORY, (double)args[RL_ARG_MEMORY]);
    if (args[RL_ARG_WARP] <= nvidia_warp && !strstr(name, "AMD") && !strstr(name, "Radeon")) {
        rl_metrics_set(&run->gpu_metrics, RL_METRIC_GPU_MAJOR, (double)args[RL_ARG_MAJOR]);
        rl_metrics_set(&run->gpu_metrics, RL_METRIC_GPU_MINOR, (double)args[RL_ARG_MINOR]);
    }
}

/* "Memcpy HtoD (Pinned -> Device)", or ROCm's "CopyHostToDevice". */
static RlActivityKind kind_of_copy(const char *name)
{
    if (strstr(name, "HtoD") || strstr(name, "HtoA") || strstr(name, "HostToDevice"))
        return RL_ACTIVITY_UPLOAD;
    if (strstr(name, "DtoH") || strstr(name, "AtoH") || strstr(name, "DeviceToHost"))
        return RL_ACTIVITY_DOWNLOAD;
    return strstr(name, "PtoP") ? RL_ACTIVITY_PEER_COPY : RL_ACTIVITY_DEVICE_COPY;
}

static void copy_extents(uint32_t *extents, const RlTorchList *list)
{
    for (int i = 0; list->count > 0 && i < RL_MAX_RANK; i++)
        extents[i] = i < list->count ? (uint32_t)fmin(list->at[i], G_MAXUINT32) : 1;
}

static bool take_gpu_event(Reader *reader, const RlTorchEvent *event, RlActivityKind kind, GError **error)
{
    const guint64 *args = event->args, start = event->start + 1;
    if (args[RL_ARG_DEVICE] >= MOST_GPUS)
        return rl_fail(error, RL_ERROR_INPUT, "it has a device past the limit of %d", MOST_GPUS);
    RlTorchGpuEvent gpu = {
        .activity = {.kind = kind, .stream = args[RL_ARG_STREAM], .start = start, .end = start + event->duration},
        .correlation = args[RL_ARG_CORRELATION],
        .external_id = args[RL_ARG_EXTERNAL_ID],
        .device = (guint)args[RL_ARG_DEVICE],
    };
    if (kind == RL_ACTIVITY_KERNEL) {
        const Name *name = keep_name(reader, event->name->str, error);
        if (!name)
            return false;
        gpu.is_tf32 = name->is_tf32;
        gpu.activity.name = name->text;
        gpu.activity.registers = (uint32_t)MIN(args[RL_ARG_REGISTERS], G_MAXUINT16);
        gpu.activity.shape.shared = (uint32_t)MIN(args[RL_ARG_SHARED], G_MAXUINT32);
        copy_extents(gpu.activity.shape.grid, &event->grid);
        copy_extents(gpu.activity.shape.block, &event->block);
    } else {
        gpu.activity.bytes = MIN(args[RL_ARG_BYTES], (guint64)RL_MAX_COUNT);
        gpu.activity.pinned = strstr(event->name->str, "Pinned") != NULL;
    }
    if (!reader->tallies[gpu.device])
        reader->tallies[gpu.device] = rl_tally_new();
    reader->has_gpu_work = true;
    rl_torch_join_add_gpu(reader->join, &gpu);
    return true;
}

static bool find_thread(Reader *reader, const RlTorchEvent *event, guint *thread, GError **error)
{
    char key[sizeof event->process + sizeof event->thread];
    g_stpcpy(g_stpcpy(g_stpcpy(key, event->process), " "), event->thread);
    void *number;
    if (!g_hash_table_lookup_extended(reader->threads, key, NULL, &number)) {
        number = GUINT_TO_POINTER(g_hash_table_size(reader->threads));
        g_hash_table_insert(reader->threads, g_strdup(key), number);
    }
    *thread = GPOINTER_TO_UINT(number);
    return *thread < MOST_THREADS ||
           rl_fail(error, RL_ERROR_INPUT, "it has more than the limit of %d threads", MOST_THREADS);
}

static bool take_host_event(Reader *reader, const RlTorchEvent *event, RlTorchHostKind kind, GError **error)
{
    const bool is_launch = kind == RL_HOST_LAUNCH || kind == RL_HOST_GRAPH_LAUNCH;
    RlTorchHostEvent host = {
        .start = event->start + 1,
        .end = event->start + 1 + event->duration,
        .id = event->args[is_launch ? RL_ARG_CORRELATION : RL_ARG_EXTERNAL_ID],
        .op = kind == RL_HOST_OPERATOR ? rl_torch_operator_of(reader->operators, event) : NULL,
        .kind = kind,
    };
    if (kind == RL_HOST_OPERATOR || kind == RL_HOST_RANGE) {
        const Name *name = keep_name(reader, event->name->str, error);
        if (!name)
            return false;
        host.name = name->text;
    }
    if (!find_thread(reader, event, &host.thread, error))
        return false;
    rl_torch_join_add_host(reader->join, &host);
    return true;
}

static bool take_call(Reader *reader, const RlTorchEvent *event, GError **error)
{
    const char *name = event->name->str;
    /* A copy that is not asynchronous waits for what came before it. */
    if (strstr(name, "Synchronize") || is_one_of(name, RL_TITLES("cudaMemcpy", "hipMemcpy", "hipMemcpyWithStream")))
        rl_torch_join_add_wait(reader->join, event->start + 1, event->start + 1 + event->duration);
    reader->has_launches |= strstr(name, "Launch") != NULL;
    return take_host_event(reader, event, strstr(name, "GraphLaunch") ? RL_HOST_GRAPH_LAUNCH : RL_HOST_LAUNCH, error);
}

/* The profiler's own range round each step says nothing of the program. */
static bool take_range(Reader *reader, const RlTorchEvent *event, GError **error)
{
    return g_str_has_prefix(event->name->str, "ProfilerStep") || take_host_event(reader, event, RL_HOST_RANGE, error);
}

/* Versions before 1.12 have annotations among the operators, whose names have a namespace. */
static bool take_operator(Reader *reader, const RlTorchEvent *event, GError **error)
{
    const char *name = event->name->str;
    const bool has_namespace = strstr(name, "::");
    reader->has_operators = true;
    for (int i = 0; !reader->has_values && i < event->input_count; i++)
        reader->has_values = *event->inputs[i].value;
    if (g_str_has_prefix(name, "autograd::") || (!has_namespace && strstr(name, "Backward")))
        return take_host_event(reader, event, RL_HOST_BACKWARD, error);
    if (!has_namespace && (g_str_equal(event->category, "Operator") || strchr(name, '#')))
        return take_range(reader, event, error);
    return take_host_event(reader, event, RL_HOST_OPERATOR, error);
}

static bool take_event(void *data, const RlTorchEvent *event, GError **error)
{
    Reader *reader = data;
    const char *category = event->category;
    if (event->phase != 'X' || event->name->len == 0)
        return true;
    if (is_one_of(category, RL_TITLES("cpu_op", "Operator")) || g_str_equal(event->process, "CPU functions"))
        return take_operator(reader, event, error);
    if (is_one_of(category, RL_TITLES("cuda_runtime", "cuda_driver", "Runtime", "xpu_runtime")))
        return take_call(reader, event, error);
    if (is_one_of(category, RL_TITLES("kernel", "Kernel")))
        return take_gpu_event(reader, event, RL_ACTIVITY_KERNEL, error);
    if (is_one_of(category, RL_TITLES("gpu_memcpy", "Memcpy")))
        return strstr(event->name->str, "HtoH") || take_gpu_event(reader, event, kind_of_copy(event->name->str), error);
    if (is_one_of(category, RL_TITLES("gpu_memset", "Memset")))
        return take_gpu_event(reader, event, RL_ACTIVITY_FILL, error);
    reader->has_other_accelerator |=
        g_str_has_suffix(category, "_runtime") || is_one_of(category, RL_TITLES("hpu_op", "async_npu"));
    reader->has_launches |= g_str_equal(event->process, "CUDA functions");
    return !g_str_equal(category, "user_annotation") || take_range(reader, event, error);
}

/* A tally keeps launches of different durations apart, since their work may differ. An operator's is known. */
static bool add_to_earlier(GHashTable *earlier, GArray *entries, const RlTraceEntry *entry)
{
    g_autofree char *key = g_strdup_printf("%p %s", (const void *)entry->name, entry->range ? entry->range : "");
    void *index;
    if (!g_hash_table_lookup_extended(earlier, key, NULL, &index)) {
        g_hash_table_insert(earlier, g_steal_pointer(&key), GUINT_TO_POINTER(entries->len));
        return false;
    }
    RlTraceEntry *sum = &g_array_index(entries, RlTraceEntry, GPOINTER_TO_UINT(index));
    sum->count += entry->count;
    sum->seconds = round((sum->seconds + entry->seconds) * 1e9) / 1e9;
    sum->critical = round((sum->critical + entry->critical) * 1e9) / 1e9;
    return true;
}

/* Gives the operators their steps, and makes the run the owner of all that its trace points to. */
static void fill_run(Reader *reader, RlTally *tally, RlProfiledRun *run)
{
    RlTrace *trace = run->trace = rl_tally_trace(tally);
    g_autoptr(GArray) tallied = g_steal_pointer(&trace->entries);
    g_autoptr(GHashTable) earlier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    trace->entries = g_array_new(FALSE, FALSE, sizeof(RlTraceEntry));
    for (guint i = 0; i < tallied->len; i++) {
        RlTraceEntry entry = g_array_index(tallied, RlTraceEntry, i);
        const RlTorchOperator *op = rl_torch_operator_named(reader->operators, entry.name);
        if (entry.kind != RL_ACTIVITY_KERNEL && entry.bytes == 0) {
            run->left_out += entry.count;
            continue;
        }
        if (!reader->has_gpu_work) {
            entry.critical = 0;
            entry.stream = -1;
        }
        entry.count *= op ? op->runs : 1;
        if ((op || !reader->has_gpu_work) && add_to_earlier(earlier, trace->entries, &entry))
            continue;
        if (op)
            g_ptr_array_add(run->steps, (void *)(entry.step = g_memdup2(&op->step, sizeof op->step)));
        rl_trace_add(trace, &entry);
    }
    for (guint i = 0; i < trace->entries->len; i++) {
        RlTraceEntry *entry = &g_array_index(trace->entries, RlTraceEntry, i);
        entry->name = entry->name ? g_string_chunk_insert_const(run->names, entry->name) : NULL;
    }
    run->has_shapes = reader->has_values;
    g_ptr_array_add(reader->import->runs, run);
}

static bool add_host_run(Reader *reader, GError **error)
{
    if (reader->has_other_accelerator)
        return rl_fail(error, RL_ERROR_INPUT,
                       "its operators ran on an accelerator whose events cannot be read, such as MTIA, so their times "
                       "are only the host's; traces of CPUs and of CUDA, ROCm and XPU devices can be read");
    if (reader->has_launches)
        return rl_fail(error, RL_ERROR_INPUT,
                       "it launches work on a GPU and has no kernels, so its times are only the host's; profile "
                       "again with `torch.profiler.profile(activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA])`");
    if (!reader->has_operators)
        return rl_fail(error, RL_ERROR_INPUT, "it is a trace without any of PyTorch's operators or kernels");
    RlTally *tally = reader->tallies[0] = rl_tally_new();
    if (!rl_torch_join_tally_host(reader->join, tally, error))
        return false;
    RlProfiledRun *run = rl_profiled_run_new(&pytorch, reader->source);
    fill_run(reader, tally, run);
    run->is_of_host = true;
    run->trace->recording = (RlRecording){0};
    return true;
}

static bool add_gpu_runs(Reader *reader, GError **error)
{
    if (!rl_torch_join_tally_gpus(reader->join, reader->tallies, MOST_GPUS, error))
        return false;
    /* ROCm numbers the GPUs after the CPUs in its events, and from 0 in its properties. */
    const RlProfiledRun *model = NULL;
    bool all_alike = true;
    for (guint i = 0; i < MOST_GPUS; i++) {
        model = model ? model : reader->gpus[i];
        all_alike &= !reader->gpus[i] || g_strcmp0(reader->gpus[i]->gpu, model->gpu) == 0;
    }
    for (guint i = 0; i < MOST_GPUS; i++) {
        if (!reader->tallies[i])
            continue;
        const RlProfiledRun *described = reader->gpus[i] || !all_alike ? reader->gpus[i] : model;
        RlProfiledRun *run = rl_profiled_run_new(&pytorch, reader->source);
        if (described) {
            run->gpu = g_strdup(described->gpu);
            run->gpu_metrics = described->gpu_metrics;
        }
        fill_run(reader, reader->tallies[i], run);
    }
    return true;
}

bool rl_pytorch_read(RlImport *import, RlSource *source, GError **error)
{
    static const RlTorchHandlers handlers = {take_event, take_device};
    if (!import->operators)
        import->operators = rl_workloads_new(import->context);
    g_auto(Reader) reader = {
        .import = import,
        .source = rl_source_name(source),
        .operators = rl_torch_operators_new(import->operators),
        .ranges = rl_selection_new(NULL, 0),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .threads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    reader.join = rl_torch_join_new(reader.ranges, SORT_MEMORY);
    if (rl_torch_read_events(source, &handlers, &reader, error) &&
        (reader.has_gpu_work ? add_gpu_runs : add_host_run)(&reader, error))
        return true;
    g_prefix_error(error, "%s: ", reader.source);
    return false;
}
