/* Records a program's work on the CPU, through a preloaded module and through samples taken from outside. */
#include "profile/collector.h"

#include "core/paths.h"
#include "core/ranks.h"
#include "device/ceiling.h"
#include "os/local_server.h"
#include "os/module.h"
#include "profile/cpu/brief_threads.h"
#include "profile/cpu/counters.h"
#include "profile/cpu/document.h"
#include "profile/cpu/notes.h"
#include "profile/cpu/reader.h"
#include "profile/cpu/sampling.h"
#include "profile/environment.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_PROBE_WAIT_SECONDS = 60,
};

/* Less CPU time has too few samples to show anything. */
static const double least_seconds = 0.02;
static const double most_preparing_seconds = 10; /* of counted work, before a program turns to its GPU */

typedef struct {
    const RlProfileOptions *options;
    RlCpuHost host;
    RlCpuProgram *program;
    RlCpuSampling *sampling; /* or NULL */
    GPtrArray *readers;      /* of the open connections */
    RlDevice *device;        /* NULL until the machine has been probed */
    GError *not_sampled, *bad_counters, *not_probed;
    RlDemangler *demangler;
    bool has_module;
} Collector;

typedef struct {
    Collector *collector;
    RlCpuReader *reader;
} Connection;

static void *load_entry(const RlContext *context, const char *module, const char *entry)
{
    g_autofree char *path = rl_path_module(&context->paths, module);
    GModule *loaded = rl_os_module_load(path, G_MODULE_BIND_LOCAL, NULL);
    return loaded ? rl_os_module_symbol(loaded, entry) : NULL;
}

static char *module_path(const RlContext *context, const char *name)
{
    g_autofree char *built_at = g_strconcat("src/profile/cpu/module/", name, NULL);
    return rl_path_module(&context->paths, built_at);
}

static void start_sampling(Collector *collector)
{
    g_autoptr(GArray) counters = collector->options->trace_only ? NULL : rl_cpu_counters(&collector->bad_counters);
    if (!counters)
        counters = g_array_new(false, false, sizeof(RlCpuCounter));
    collector->sampling =
        rl_cpu_sampling_start(collector->program, collector->host.cpus, counters, &collector->not_sampled);
}

static void *open_collector(const RlProfileOptions *options)
{
    const RlContext *context = options->context;
    g_autofree char *module = module_path(context, "counter-x86_64.so");
    Collector *collector = g_new(Collector, 1);
    *collector = (Collector){
        .options = options,
        .host = rl_cpu_host_read(),
        .program = rl_cpu_program_new(load_entry(context, RL_SYMBOLS_MODULE, RL_SYMBOLS_ENTRY),
                                      (RlDecoder *)load_entry(context, RL_DECODER_MODULE, RL_DECODER_ENTRY)),
        .readers = g_ptr_array_new(),
        .demangler = g_new0(RlDemangler, 1),
        .has_module = g_file_test(module, G_FILE_TEST_EXISTS),
    };
    start_sampling(collector);
    return collector;
}

static void close_collector(void *data)
{
    Collector *collector = data;
    g_clear_pointer(&collector->sampling, rl_cpu_sampling_stop);
    rl_cpu_program_free(collector->program);
    rl_cpu_host_clear(&collector->host);
    g_ptr_array_unref(collector->readers);
    g_clear_pointer(&collector->device, rl_device_free);
    g_clear_error(&collector->not_sampled);
    g_clear_error(&collector->bad_counters);
    g_clear_error(&collector->not_probed);
    g_free(collector->demangler);
    g_free(collector);
}

static GStrv set_number(GStrv environment, const char *name, int number)
{
    g_autofree char *text = g_strdup_printf("%d", number);
    return g_environ_setenv(environment, name, text, true);
}

/* The driver's control device, on Linux, under WSL and on Tegra. */
static bool has_cuda_driver(void)
{
    return access("/dev/nvidiactl", F_OK) == 0 || access("/dev/dxg", F_OK) == 0 || access("/dev/nvmap", F_OK) == 0;
}

static GStrv set_environment(void *data, GStrv environment)
{
    const Collector *collector = data;
    if (!collector->has_module)
        return environment;
    const RlWindowCaches *caches = &collector->host.caches;
    g_autofree char *module = module_path(collector->options->context, RL_CPU_MODULE);
    g_autofree char *sizes =
        g_strdup_printf("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64, caches->l1_size, caches->l1_ways,
                        caches->l2_size, caches->l2_ways, caches->l3_size);
    const bool has_counters = collector->sampling && rl_cpu_sampling_has_counters(collector->sampling);
    environment = g_environ_setenv(environment, RL_PROFILE_CACHES, sizes, true);
    environment = set_number(environment, RL_CPU_LAUNCHER, getpid());
    environment = set_number(environment, RL_CPU_WITH_GPU, collector->options->with_host);
    environment = set_number(environment, RL_CPU_HAS_GPU, has_cuda_driver());
    environment =
        set_number(environment, RL_CPU_TIMES_ONLY, collector->options->trace_only || !collector->program->decode);
    environment = set_number(environment, RL_CPU_SEND_COPIES, has_counters);
    return rl_environment_preload(environment, module);
}

static char *poll_samples(void *data)
{
    Collector *collector = data;
    if (collector->program->uses_gpu && !collector->options->with_host)
        g_clear_pointer(&collector->sampling, rl_cpu_sampling_stop);
    if (collector->sampling)
        rl_cpu_sampling_poll(collector->sampling);
    return NULL;
}

static bool has_work(const void *data)
{
    return rl_cpu_program_seconds(((const Collector *)data)->program, RL_CPU_STATE_COUNT) >= least_seconds;
}

static bool expects_others(const void *data)
{
    return rl_cpu_program_seconds(((const Collector *)data)->program, RL_CPU_AWAITING_GPU) > 0;
}

static bool works_without_others(const void *data)
{
    return rl_cpu_program_seconds(((const Collector *)data)->program, RL_CPU_COUNTED) >= most_preparing_seconds;
}

/* A host's ranks would disturb each other's probes, so they take turns; one on the same CPUs as another finds the probe
 * saved. Returns a socket whose name is the lock, or -1. */
static int wait_for_other_ranks(void)
{
    g_autofree char *name = g_strdup_printf("roofline-probe-%u", (unsigned)getuid());
    const gint64 deadline = g_get_monotonic_time() + MOST_PROBE_WAIT_SECONDS * G_TIME_SPAN_SECOND;
    int lock;
    while ((lock = rl_os_server_open(name, NULL)) < 0 && g_get_monotonic_time() < deadline)
        g_usleep(G_USEC_PER_SEC / 10);
    return lock;
}

/* A probe of a busy machine serves only until there is a chance of a better one. */
static RlDevice *find_roofs(const RlProfileOptions *options, GError **error)
{
    g_autoptr(RlDevice) saved = options->context->find_attached(options->context, "cpu", error);
    RlDevice *better = saved && rl_cpu_roofs_are_disturbed(saved) && rl_cpu_host_is_idle()
                           ? options->probe_again(options->context, "cpu", NULL)
                           : NULL;
    return better ? better : g_steal_pointer(&saved);
}

static void finish(void *data)
{
    Collector *collector = data;
    g_clear_pointer(&collector->sampling, rl_cpu_sampling_stop);
    if (!has_work(collector))
        return;
    rl_cpu_place_brief_threads(collector->program);
    const int lock = rl_rank() >= 0 ? wait_for_other_ranks() : -1;
    collector->device = find_roofs(collector->options, &collector->not_probed);
    if (lock >= 0)
        rl_os_socket_close(lock);
    if (collector->device)
        rl_cpu_host_take_probe(&collector->host, collector->device);
}

static bool append_workloads(const void *data, const char *name, const char *description, GString *out, GError **error)
{
    const Collector *collector = data;
    if (!has_work(collector))
        return true;
    for (guint i = 0; i < collector->readers->len; i++)
        rl_cpu_reader_flush(collector->readers->pdata[i]);
    g_autofree char *full_name = g_strconcat(name, out->len > 0 ? ", host" : "", NULL);
    const RlCpuRun run = {collector->program, &collector->host, collector->device, collector->demangler};
    return rl_cpu_append_workload(collector->options->context, run, full_name, description, out, error);
}

static void add_notes(const void *data, bool others_have_work G_GNUC_UNUSED, GPtrArray *notes)
{
    const Collector *collector = data;
    const RlCpuSetup setup = {.wants_counts = !collector->options->trace_only,
                              .has_module = collector->has_module,
                              .why_not_sampled = collector->not_sampled ? collector->not_sampled->message : NULL};
    rl_cpu_add_notes(collector->program, setup, has_work(collector), notes);
    if (collector->bad_counters)
        g_ptr_array_add(notes, g_strdup_printf("no hardware counters were read: %s", collector->bad_counters->message));
    if (collector->not_probed)
        g_ptr_array_add(notes, g_strdup_printf("the profile has no roofs, so name its CPU with -d: %s",
                                               collector->not_probed->message));
}

static void *open_process(void *data)
{
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){data, rl_cpu_reader_new(((Collector *)data)->program)};
    g_ptr_array_add(connection->collector->readers, connection->reader);
    return connection;
}

static void read_line(void *connection, const char *line)
{
    rl_cpu_reader_read(((Connection *)connection)->reader, line);
}

static void close_process(void *data)
{
    Connection *connection = data;
    g_ptr_array_remove_fast(connection->collector->readers, connection->reader);
    rl_cpu_reader_free(connection->reader);
    g_free(connection);
}

const RlCollector rl_cpu_collector = {
    .name = RL_CPU_COLLECTOR,
    .reader = &(const RlEventReader){open_process, read_line, close_process},
    .is_of_host = true,
    .open = open_collector,
    .close = close_collector,
    .set_environment = set_environment,
    .poll = poll_samples,
    .finish = finish,
    .has_work = has_work,
    .expects_others = expects_others,
    .works_without_others = works_without_others,
    .append_workloads = append_workloads,
    .add_notes = add_notes,
};
