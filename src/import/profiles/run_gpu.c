/* The GPU that a run was profiled on. */
#include "device/identify_entry.h"
#include "import/devices/facts.h"
#include "import/profiles/profiler.h"

static RlFacts *gpu_facts(const RlImport *import, const RlProfiledRun *run)
{
    static const struct {
        RlProfilerMetric metric;
        RlKey key;
        double scale;
    } attributes[] = {
        {RL_METRIC_GPU_UNITS, RL_KEY_UNITS, 1},           {RL_METRIC_GPU_KILOHERTZ, RL_KEY_CLOCK, 1e3},
        {RL_METRIC_GPU_MEMORY, RL_KEY_MEMORY, 1},         {RL_METRIC_GPU_MEMORY_KILOHERTZ, RL_KEY_MEMORY_RATE, 2e3},
        {RL_METRIC_GPU_MEMORY_BUS, RL_KEY_MEMORY_BUS, 1},
    };
    const double *values = run->gpu_metrics.at;
    RlFacts *facts = rl_facts_new(import->regexes, run->profiler->tool, run->gpu ? run->gpu : "");
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        rl_facts_offer(facts, attributes[i].key, values[attributes[i].metric] * attributes[i].scale,
                       RL_ORIGIN_REPORTED);
    facts->is_cpu = run->is_of_host;
    facts->sockets = MIN(run->sockets, RL_FACTS_MOST_SOCKETS);
    rl_facts_set_capability(facts, values[RL_METRIC_GPU_MAJOR], values[RL_METRIC_GPU_MINOR]);
    if (run->gpu_metrics.known[RL_METRIC_GPU_ECC])
        facts->ecc = values[RL_METRIC_GPU_ECC] > 0 ? "on" : "off";
    return facts;
}

RlDevice *rl_profiled_run_gpu(const RlImport *import, const RlProfiledRun *run, const char *id)
{
    g_autoptr(RlFacts) facts = gpu_facts(import, run);
    g_autoptr(RlDevice) gpu =
        run->gpu ? rl_facts_device(import->context, facts, NULL, id ? id : facts->name, NULL) : NULL;
    /* More threads than cores may have run on further sockets. */
    for (guint i = 0; gpu && run->has_cpu_counters && run->sockets == 0 && i < run->trace->entries->len; i++)
        if (g_array_index(run->trace->entries, RlTraceEntry, i).threads > rl_device_value(gpu, RL_KEY_UNITS))
            return NULL;
    return gpu && rl_device_value(gpu, RL_KEY_FP32) > 0 && rl_device_value(gpu, RL_KEY_DRAM_READ) > 0
               ? g_steal_pointer(&gpu)
               : NULL;
}

bool rl_profiled_run_check_gpu(RlImport *import, const RlProfiledRun *run, const RlDevice *claimed, GError **error)
{
    if (run->is_of_host != claimed->machine.is_cpu)
        return rl_fail(error, RL_ERROR_INPUT,
                       "%s has the times of a %s, which %s is not. Here -d names the device that it ran on",
                       run->source, run->is_of_host ? "CPU" : "GPU", claimed->name);
    if (run->is_of_host)
        return true;
    g_autoptr(RlFacts) facts = gpu_facts(import, run);
    g_auto(RlIdentity) identity = rl_facts_identify(import->context, facts, claimed);
    for (guint i = 0; i < identity.conflicts->len; i++) {
        const char *conflict = g_array_index(identity.conflicts, RlNote, i).text;
        if (identity.is_other_architecture)
            return rl_fail(error, RL_ERROR_INPUT,
                           "%s was profiled on another GPU: %s. Here -d names the GPU that it ran on; to project it "
                           "onto another, give that to `roofline analyze`",
                           run->source, conflict);
        rl_import_note(import, "%s: %s", run->source, conflict);
    }
    return true;
}

double rl_profiled_run_memory_bus(const RlImport *import, const RlProfiledRun *run)
{
    g_autoptr(RlFacts) facts = gpu_facts(import, run);
    const RlEvidence evidence = rl_facts_evidence(facts);
    const double reported = facts->figures[RL_KEY_MEMORY_BUS].value;
    return reported > 0 ? reported : rl_evidence_memory_bus(import->context, &evidence);
}

bool rl_profiled_run_is_integrated(const RlImport *import, const RlProfiledRun *run)
{
    g_autoptr(RlFacts) facts = gpu_facts(import, run);
    const RlEvidence evidence = rl_facts_evidence(facts);
    const RlDevice *architecture = rl_evidence_architecture(import->context, &evidence);
    return architecture && architecture->machine.integrated;
}

GPtrArray *rl_import_profiled_devices(const RlImport *import, const char *id, GError **error)
{
    RlDevice *gpu = rl_profiled_run_gpu(import, import->runs->pdata[0], id);
    if (!gpu) {
        rl_fail(error, RL_ERROR_INPUT,
                "%s is a profile that does not describe its GPU; give it as the workload, and name a device", id);
        return NULL;
    }
    GPtrArray *devices = g_ptr_array_new_with_free_func((GDestroyNotify)rl_device_free);
    g_ptr_array_add(devices, gpu);
    return devices;
}
