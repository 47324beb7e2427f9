/* The plan of a probe. */
#include "device/figures.h"
#include "probes/describe.h"
#include "probes/precompile.h"
#include "probes/roofs.h"
#include "probes/steps.h"
#include "probes/watch.h"

typedef enum {
    ALWAYS,
    FULL,
    FULL_OR_PATTERNS,
    PATTERNS,
    SUSTAINED,
} When;

enum {
    FORESEES = 1 << 0,   /* it can name its kernels beforehand: see precompile.h */
    THEN_ROOFS = 1 << 1, /* every roof is sampled again afterwards */
};

typedef struct {
    const char *name;
    bool (*run)(RlBench *bench, GError **error);
    When when;
    unsigned traits;
} Step;

static bool settle_roofs(RlBench *bench, GError **error)
{
    (void)error;
    rl_roofs_settle(bench);
    return true;
}

/* The heaviest loads come last, because they heat the device and unsettle its clock. */
static const Step steps[] = {
    {"peaks", rl_probe_main_peaks, ALWAYS, FORESEES},
    {"other peaks", rl_probe_other_peaks, FULL, FORESEES},
    {"special functions and atomics", rl_probe_instructions, FULL, FORESEES},
    {"shared memory", rl_probe_shared, FULL_OR_PATTERNS, FORESEES},
    {"DRAM", rl_probe_dram, ALWAYS, FORESEES | THEN_ROOFS},
    {"caches", rl_probe_caches, FULL, FORESEES | THEN_ROOFS},
    {"registers", rl_probe_registers, FULL, FORESEES},
    {"latencies", rl_probe_latencies, FULL, THEN_ROOFS},
    {"capacities", rl_probe_capacities, FULL, 0},
    {"bytes in flight", rl_probe_in_flight, FULL, 0},
    {"random reads", rl_probe_random_reads, FULL, 0},
    {"strides", rl_probe_strides, FULL, 0},
    {"kinds of core and NUMA nodes", rl_probe_parts, FULL, 0},
    {"launches", rl_probe_launches, FULL, 0},
    {"host link", rl_probe_link, FULL, THEN_ROOFS},
    {"matrix pipes", rl_probe_tensor_peaks, FULL, FORESEES},
    {"repeats", settle_roofs, ALWAYS, 0},
    {"matrix pipes in bursts", rl_probe_tensor_bursts, FULL, FORESEES},
    {"access patterns", rl_probe_patterns, PATTERNS, 0},
    {"sustained rates", rl_probe_sustained, SUSTAINED, 0},
};

static bool is_wanted(const Step *step, const RlProbeOptions *options)
{
    const bool wanted[] = {
        [ALWAYS] = true,
        [FULL] = !options->quick,
        [FULL_OR_PATTERNS] = !options->quick || options->patterns,
        [PATTERNS] = options->patterns,
        [SUSTAINED] = options->sustained,
    };
    return wanted[step->when];
}

static bool calibrates(const RlProbeOptions *options)
{
    return options->calibrate && !options->quick;
}

static bool meters(const RlProbeOptions *options)
{
    return options->calibrate_energy && options->sustained;
}

/* A negative `done` counts from the end. */
static void show_progress(const RlProbeOptions *options, const char *name, int done)
{
    int total = 1 + calibrates(options) + meters(options);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        total += is_wanted(&steps[i], options);
    if (options->progress)
        options->progress(options->context, name, done < 0 ? total + done : done, total);
}

static void compile_kernels(RlBench *bench)
{
    bench->foreseen = g_array_new(FALSE, FALSE, sizeof(RlKernelSpec));
    for (const Step *step = steps; step < steps + G_N_ELEMENTS(steps); step++)
        if (step->traits & FORESEES && is_wanted(step, bench->options))
            step->run(bench, NULL);
    rl_precompile(bench);
}

static bool measure(RlBench *bench, GError **error)
{
    GError *failure = NULL;
    if (!bench->options->quick && !rl_probe_allocation(bench, &failure))
        rl_bench_skip(bench, "allocation", &failure);
    if (!bench->info->is_cpu)
        compile_kernels(bench);
    if (!rl_bench_allocate(bench, error))
        return false;
    int done = 1;
    for (const Step *step = steps; step < steps + G_N_ELEMENTS(steps); step++) {
        if (!is_wanted(step, bench->options))
            continue;
        if (!rl_context_go_on(bench->backend->context, error))
            return false;
        show_progress(bench->options, step->name, done++);
        rl_watch(bench);
        if (!step->run(bench, &failure))
            rl_bench_skip(bench, step->name, &failure);
        if (step->traits & THEN_ROOFS)
            rl_roofs_visit(bench);
    }
    if (!rl_context_go_on(bench->backend->context, error))
        return false;
    if (bench->roofs->len == 0)
        return rl_fail(error, RL_ERROR_FAILED, "no kernel ran on it");
    rl_roofs_offer(bench);
    rl_describe_measured(bench);
    return true;
}

static void note_conditions(RlDevice *device, const RlProbeOptions *options, size_t size)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%FT%TZ");
    rl_device_set_note(device, "date", date);
    rl_device_set_note(device, "probe", options->quick ? "quick" : "full");
    rl_device_set_note(device, "buffers", rl_format((double)size, RL_BYTES).text);
}

bool rl_probe_check_roofs(const RlDevice *device, GError **error)
{
    if (rl_device_value(device, RL_KEY_FP32) == 0)
        return rl_fail(error, RL_ERROR_FAILED, "its fp32 peak was not measured, and a profile needs that");
    return rl_device_value(device, RL_KEY_DRAM_READ) > 0 ||
           rl_fail(error, RL_ERROR_FAILED, "its DRAM bandwidth was not measured, and a profile needs that");
}

/* Some boards turn idle cores off. */
static void warn_of_offline_cpus(const RlDevice *device, const RlProbeOptions *options)
{
    const char *offline = rl_device_note(device, "offline");
    if (!offline || !options->warn)
        return;
    g_autofree char *message = g_strdup_printf("the figures leave out %s that the system has turned off", offline);
    options->warn(options->context, message);
}

RlDevice *rl_probe(RlBackend *backend, const RlProbeOptions *options, GError **error)
{
    show_progress(options, "buffers", 0);
    g_autoptr(RlDevice) device = rl_describe_reported(backend, error);
    if (!device)
        return NULL;
    g_autofree RlBench *bench = g_new(RlBench, 1);
    rl_bench_init(bench, backend, options, device);
    bool ok = measure(bench, error);
    rl_bench_clear(bench);
    if (!ok)
        return NULL;
    note_conditions(device, options, bench->size);
    warn_of_offline_cpus(device, options);
    GError *failure = NULL;
    if (calibrates(options)) {
        show_progress(options, "libraries", -1 - meters(options));
        if (!options->calibrate(backend, device, &failure))
            rl_bench_skip(bench, "libraries", &failure);
    }
    if (meters(options)) {
        show_progress(options, "energy", -1);
        if (!options->calibrate_energy(backend, device, &failure))
            rl_bench_skip(bench, "energy", &failure);
    }
    rl_device_finish(device);
    return rl_context_go_on(backend->context, error) && rl_probe_check_roofs(device, error) ? g_steal_pointer(&device)
                                                                                            : NULL;
}
