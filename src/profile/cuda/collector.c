/* Records CUDA programs, through the module that the driver loads into each of their processes. */
#include "profile/collector.h"

#include "core/paths.h"
#include "profile/cuda/document.h"
#include "profile/cuda/events.h"
#include "profile/cuda/notes.h"

enum {
    STUCK_SECONDS = 30
};

typedef struct {
    const RlProfileOptions *options;
    RlCudaProgram *program;
    char *module;
    bool has_warned;
} Collector;

/* `--no-replay` and `--skip` have a meaning only for exact counting, so they ask for it. */
static RlCudaMode mode_of(const RlProfileOptions *options)
{
    if (options->trace_only)
        return RL_CUDA_TRACE;
    if (options->no_replay)
        return RL_CUDA_COUNT;
    return options->exact || options->skip ? RL_CUDA_REPLAY : RL_CUDA_SAMPLE;
}

static void *open_collector(const RlProfileOptions *options)
{
    Collector *collector = g_new(Collector, 1);
    *collector = (Collector){.options = options,
                             .program = rl_cuda_program_new(),
                             .module = rl_path_module(&options->context->paths, "src/profile/cuda/inject.so")};
    collector->program->selection = options->selection;
    collector->program->is_sampled = mode_of(options) == RL_CUDA_SAMPLE;
    return collector;
}

static void close_collector(void *data)
{
    Collector *collector = data;
    rl_cuda_program_free(collector->program);
    g_free(collector->module);
    g_free(collector);
}

static GStrv set_environment(void *data, GStrv environment)
{
    const Collector *collector = data;
    const RlProfileOptions *options = collector->options;
    environment = g_environ_setenv(environment, "CUDA_INJECTION64_PATH", collector->module, true);
    environment = g_environ_setenv(environment, "NVTX_INJECTION64_PATH", collector->module, true);
    environment = g_environ_setenv(environment, RL_PROFILE_SKIP, options->skip ? options->skip : "", true);
    if (options->trace_only)
        return g_environ_unsetenv(environment, RL_PROFILE_COUNTERS);
    const char mode[] = {(char)('0' + mode_of(options)), '\0'};
    return g_environ_setenv(environment, RL_PROFILE_COUNTERS, mode, true);
}

static char *warn_if_stuck(Collector *collector)
{
    const char *stuck = collector->has_warned ? NULL : rl_cuda_program_stuck_kernel(collector->program, STUCK_SECONDS);
    if (!stuck)
        return NULL;
    collector->has_warned = true;
    g_autofree char *name = rl_demangle(&collector->program->demangler, stuck);
    return g_strdup_printf("counting %s has taken %d s so far. A counted kernel runs alone: if this one waits for "
                           "another or for the host, start again with --skip '%s'",
                           name, STUCK_SECONDS, stuck);
}

static char *poll_collector(void *data)
{
    Collector *collector = data;
    rl_cuda_share_out_samples(collector->options->context, collector->program, false);
    return warn_if_stuck(collector);
}

static void finish(void *data)
{
    Collector *collector = data;
    rl_cuda_share_out_samples(collector->options->context, collector->program, true);
}

static bool has_work(const void *data)
{
    return rl_cuda_program_gpus_used(((const Collector *)data)->program) > 0;
}

static bool append_workloads(const void *data, const char *name, const char *description, GString *out, GError **error)
{
    const Collector *collector = data;
    return rl_cuda_append_workloads(collector->options->context, collector->program, name, description, out, error);
}

static void add_notes(const void *data, bool others_have_work, GPtrArray *notes)
{
    const Collector *collector = data;
    if (!g_file_test(collector->module, G_FILE_TEST_EXISTS) && !others_have_work)
        g_ptr_array_add(notes, g_strdup("this build cannot record CUDA programs; install the CUDA toolkit (12.6 or "
                                        "later, with CUPTI) and build again"));
    /* NVIDIA's OpenCL loads the module too. */
    if (rl_cuda_program_gpus_used(collector->program) > 0 || collector->program->failure || !others_have_work)
        g_ptr_array_extend_and_steal(
            notes, rl_cuda_notes(collector->program, collector->module, mode_of(collector->options) >= RL_CUDA_COUNT));
}

static void *open_process(void *data)
{
    return rl_cuda_process_new(((Collector *)data)->program);
}

static void read_line(void *process, const char *line)
{
    rl_cuda_process_read(process, line);
}

static void close_process(void *process)
{
    rl_cuda_process_free(process);
}

const RlCollector rl_cuda_collector = {
    .name = RL_CUDA_COLLECTOR,
    .reader = &(const RlEventReader){open_process, read_line, close_process},
    .open = open_collector,
    .close = close_collector,
    .set_environment = set_environment,
    .poll = poll_collector,
    .finish = finish,
    .has_work = has_work,
    .append_workloads = append_workloads,
    .add_notes = add_notes,
};
