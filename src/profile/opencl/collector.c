/* Records OpenCL programs, through a layer between each of their processes and its drivers. */
#include "profile/collector.h"

#include "profile/environment.h"
#include "profile/opencl/counts.h"
#include "profile/opencl/events.h"
#include "profile/opencl/hardware.h"
#include "profile/opencl/notes.h"
#include "profile/opencl/simulator.h"

typedef struct {
    const RlProfileOptions *options;
    RlOpenclProgram *program;
    RlSimulator *simulator; /* NULL if launches are only timed */
    GError *why_no_simulator;
    GPtrArray *hardware; /* RlDevice or NULL, for each device, once the program has ended */
} Collector;

static void free_hardware(void *device)
{
    if (device)
        rl_device_free(device);
}

static void *open_collector(const RlProfileOptions *options)
{
    Collector *collector = g_new0(Collector, 1);
    collector->options = options;
    collector->program = rl_opencl_program_new(options->selection);
    collector->hardware = g_ptr_array_new_with_free_func(free_hardware);
    if (!options->trace_only)
        collector->simulator = rl_simulator_new(options->context, &collector->why_no_simulator);
    return collector;
}

static void close_collector(void *data)
{
    Collector *collector = data;
    g_clear_pointer(&collector->simulator, rl_simulator_free);
    g_clear_error(&collector->why_no_simulator);
    g_ptr_array_unref(collector->hardware);
    rl_opencl_program_free(collector->program);
    g_free(collector);
}

/* These load a program's binary from its second run on, and only source can be counted. The user's setting wins. */
static GStrv without_binary_caches(GStrv environment)
{
    environment = g_environ_setenv(environment, "PYOPENCL_NO_CACHE", "1", false);
    return g_environ_setenv(environment, "OPENCV_OPENCL_CACHE_ENABLE", "0", false);
}

/* The first layer is the nearest to the driver, so the user's own see nothing of ours. */
static GStrv set_environment(void *data, GStrv environment)
{
    const Collector *collector = data;
    const RlPaths *paths = &collector->options->context->paths;
    g_autofree char *layer = rl_path_module(paths, "src/profile/opencl/" RL_OPENCL_LAYER_FILE);
    g_autofree char *preload = rl_path_module(paths, "src/profile/opencl/opencl-preload.so");
    if (!g_file_test(layer, G_FILE_TEST_EXISTS))
        return environment;
    const char *others = g_environ_getenv(environment, "OPENCL_LAYERS"), *skip = collector->options->skip;
    g_autofree char *layers = g_strjoin(":", layer, others && *others ? others : NULL, NULL);
    environment = g_environ_setenv(environment, "OPENCL_LAYERS", layers, true);
    environment = g_environ_setenv(environment, RL_OPENCL_SKIP, skip ? skip : "", true);
    environment = g_environ_setenv(environment, RL_OPENCL_STORE,
                                   collector->simulator ? collector->simulator->store.path : "", true);
    return rl_environment_preload(collector->simulator ? without_binary_caches(environment) : environment, preload);
}

static void finish(void *data)
{
    const Collector *collector = data;
    const RlContext *context = collector->options->context;
    const GPtrArray *devices = collector->program->devices;
    for (guint i = 0; i < devices->len; i++)
        g_ptr_array_add(collector->hardware, rl_opencl_hardware(context, devices->pdata[i], true));
    if (collector->simulator)
        rl_simulator_count(collector->simulator, context, collector->program);
    rl_opencl_set_counts(collector->program);
}

static bool has_work(const void *data)
{
    return rl_opencl_program_devices_used(((const Collector *)data)->program) > 0;
}

static bool append_workloads(const void *data, const char *name, const char *description, GString *out, GError **error)
{
    const Collector *collector = data;
    const RlContext *context = collector->options->context;
    const GPtrArray *devices = collector->program->devices;
    const bool has_ended = collector->hardware->len == devices->len;
    for (guint i = 0; i < devices->len; i++) {
        const RlOpenclDevice *device = devices->pdata[i];
        g_autofree char *numbered = g_strdup_printf("%s, OpenCL device %u", name, i);
        g_autoptr(RlDevice) provisional = has_ended ? NULL : rl_opencl_hardware(context, device, false);
        g_autoptr(RlTrace) trace = rl_tally_trace(device->tally);
        trace->name = rl_opencl_program_devices_used(collector->program) > 1 ? numbered : name;
        trace->description = description;
        trace->device = has_ended ? collector->hardware->pdata[i] : provisional;
        if (trace->device)
            rl_opencl_drop_impossible(trace, trace->device);
        if (!rl_trace_append_workload(context, trace, out, error))
            return false;
    }
    return true;
}

static void add_notes(const void *data, bool others_have_work, GPtrArray *notes)
{
    (void)others_have_work;
    const Collector *collector = data;
    const RlOpenclProgram *program = collector->program;
    for (guint i = 0; i < collector->hardware->len; i++)
        if (!collector->hardware->pdata[i])
            g_ptr_array_add(notes, g_strdup_printf("the roofs of %s are unknown; measure them once with `roofline "
                                                   "probe`, or name a device with `roofline analyze -d`",
                                                   ((const RlOpenclDevice *)program->devices->pdata[i])->name));
    if (collector->why_no_simulator && g_hash_table_size(program->kernels) > 0)
        g_ptr_array_add(notes, g_strdup_printf("OpenCL kernels are timed, but their flops and bytes are unknown: %s",
                                               collector->why_no_simulator->message));
    rl_opencl_add_notes(program, collector->simulator, notes);
}

static void *open_process(void *data)
{
    return rl_opencl_process_new(((Collector *)data)->program);
}

const RlCollector rl_opencl_collector = {
    .name = RL_OPENCL_COLLECTOR,
    .reader = &(const RlEventReader){open_process, rl_opencl_process_read, rl_opencl_process_free},
    .open = open_collector,
    .close = close_collector,
    .set_environment = set_environment,
    .finish = finish,
    .has_work = has_work,
    .append_workloads = append_workloads,
    .add_notes = add_notes,
};
