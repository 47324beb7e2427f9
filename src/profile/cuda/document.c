#include "profile/cuda/document.h"

#include "profile/gpu.h"

static RlDevice *describe_gpu(const RlContext *context, const RlCudaGpu *gpu)
{
    g_autofree char *architecture = g_strdup_printf("sm_%d", (int)MIN(gpu->major * 10 + gpu->minor, 999));
    RlEvidence evidence = {.name = gpu->name ? gpu->name : "GPU", .architecture = architecture};
    rl_evidence_report(&evidence, RL_KEY_UNITS, gpu->units);
    rl_evidence_report(&evidence, RL_KEY_CLOCK, gpu->clock);
    rl_evidence_report(&evidence, RL_KEY_MEMORY, gpu->memory);
    rl_evidence_report(&evidence, RL_KEY_MEMORY_BANDWIDTH, gpu->bandwidth);
    rl_evidence_report(&evidence, RL_KEY_L2_SIZE, gpu->l2_size);
    return rl_profiled_gpu(context, &evidence);
}

/* The counter of shared-memory traffic also sees shuffles and reads of special registers. */
static void drop_false_shared_traffic(RlTrace *trace)
{
    for (guint i = 0; i < trace->entries->len; i++) {
        RlTraceEntry *entry = &g_array_index(trace->entries, RlTraceEntry, i);
        if (entry->shared == 0)
            entry->counts.totals[RL_TOTAL_SHARED] = 0;
    }
}

void rl_cuda_share_out_samples(const RlContext *context, RlCudaProgram *program, bool has_ended)
{
    for (guint i = 0; i < program->gpus->len; i++) {
        const RlCudaGpu *gpu = program->gpus->pdata[i];
        if (!gpu->attribution || gpu->channels.weights[RL_CHANNEL_CYCLES] == 0)
            continue;
        if (has_ended)
            rl_attribution_finish(gpu->attribution);
        else if (!rl_attribution_update(gpu->attribution))
            continue;
        g_autoptr(RlDevice) device = describe_gpu(context, gpu);
        rl_cuda_set_sampled_counts(gpu->tally, rl_attribution_tasks(gpu->attribution), &gpu->channels, device,
                                   gpu->major);
    }
}

bool rl_cuda_append_workloads(const RlContext *context, const RlCudaProgram *program, const char *name,
                              const char *description, GString *out, GError **error)
{
    for (guint i = 0, written = 0; i < program->gpus->len; i++) {
        const RlCudaGpu *gpu = program->gpus->pdata[i];
        if (rl_tally_is_empty(gpu->tally))
            continue;
        g_autofree char *numbered = g_strdup_printf("%s, GPU %u", name, written++);
        g_autoptr(RlDevice) device = describe_gpu(context, gpu);
        g_autoptr(RlTrace) trace = rl_tally_trace(gpu->tally);
        trace->name = rl_cuda_program_gpus_used(program) > 1 ? numbered : name;
        trace->description = description;
        trace->device = device;
        drop_false_shared_traffic(trace);
        if (device)
            rl_cuda_drop_impossible(trace, device, (double)gpu->bandwidth);
        if (!rl_trace_append_workload(context, trace, out, error))
            return false;
    }
    return true;
}
