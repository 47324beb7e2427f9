#include "profile/cuda/notes.h"

#include "os/module.h"
#include "profile/cuda/events.h"

static const struct {
    const char *pattern, *meaning;
} refusals[] = {
    {"*VIRTUALIZED*", "the hypervisor forbids them; its administrator can enable profiling for this virtual GPU"},
    {"*INSUFFICIENT_PRIVILEGES",
     "the driver restricts them to administrators. To permit them, run as root (in a container, with "
     "--cap-add=SYS_ADMIN), or put 'options nvidia NVreg_RestrictProfilingToAdminUsers=0' in a file under "
     "/etc/modprobe.d and reboot"},
    {"*_NOT_SUPPORTED", "this GPU or its mode (MPS, MIG, confidential computing) offers none"},
    {"*INVALID_CHIP_NAME", "this GPU is newer than the CUPTI that roofline was built with"},
    {"CUPTI_*", "another process holds them, or a sandbox such as gVisor hides them. Stop other profilers, and run "
                "'dcgmi profile --pause' where DCGM monitors the GPU"},
    {"cu*", "a stream waits for a value or an external semaphore, so counting could deadlock the program"},
    {"threads", "another thread stayed in the driver while a launch waited to be counted"},
    {"*", "CUPTI returned no values for a launch"},
};

/* Shares of the sampled time, from which another process's work is worth a note. */
static const double notable_spoilt = 0.02, notable_foreign = 0.2;
static const double notable_foreign_seconds = 0.05; /* the driver's own work, as it loads code, stays under this */

static const char *meaning_of(const char *refusal)
{
    size_t i = 0;
    while (!g_pattern_match_simple(refusals[i].pattern, refusal))
        i++;
    return refusals[i].meaning;
}

static char *explain_refusal(const char *refusal)
{
    return g_strdup_printf("the counters that give flops and bytes could not be read (%s): %s. Times, copies and "
                           "occupancy are still recorded",
                           refusal, meaning_of(refusal));
}

static char *explain_no_samples(const char *reason)
{
    static const char exact[] = "--exact would add each kernel's flops and bytes, by replaying chosen launches";
    if (g_str_has_suffix(reason, "_NOT_SUPPORTED") || !g_str_has_prefix(reason, "CUPTI_"))
        return g_strdup_printf("this GPU's counters could not be sampled (%s), so only times, copies and occupancy are "
                               "recorded. %s, if the GPU and its mode allow that",
                               reason, exact);
    g_autofree char *refusal = explain_refusal(reason);
    return g_strdup_printf("%s. %s, but needs the same counters", refusal, exact);
}

/* NULL if all went well. Of several processes on a GPU, one samples for all, so the others' refusals are no news. */
static char *judge_sampling(const RlCudaGpu *gpu)
{
    const RlSamplingSummary summary = rl_attribution_summary(gpu->attribution);
    const double sampled = summary.used + summary.spoilt;
    if (gpu->why_not_sampling && sampled == 0)
        return explain_no_samples(gpu->why_not_sampling);
    if (summary.spoilt > notable_spoilt * sampled)
        return g_strdup_printf("the GPU also worked for another process or context, which lengthened the kernels that "
                               "it interrupted. The samples that may hold its work (%.0f%%) are left out",
                               100 * summary.spoilt / sampled);
    if (summary.foreign > MAX(notable_foreign * sampled, notable_foreign_seconds))
        return g_strdup_printf("the GPU was busy for %.2f s while the program had nothing on it, so another process "
                               "uses it. Under MPS, that one's work is in the flops and bytes too",
                               summary.foreign);
    if (g_strcmp0(gpu->why_not_sampling, RL_CUDA_SAMPLING_FAULT) == 0)
        return g_strdup("CUPTI failed while it read the counters, so sampling ended early. Kernels that first ran "
                        "after that have no flops or bytes");
    const double *weights = gpu->channels.weights;
    if (sampled > 0 &&
        !(weights[RL_CHANNEL_DRAM_READ] > 0 && weights[RL_CHANNEL_FP32] > 0 && weights[RL_CHANNEL_TENSOR] > 0))
        return g_strdup_printf("this GPU cannot sample %s; --exact would add them",
                               weights[RL_CHANNEL_DRAM_READ] > 0 ? "all of its flops" : "its DRAM bytes");
    return NULL;
}

static void add_sampling_notes(const RlCudaProgram *program, GPtrArray *notes)
{
    for (guint i = 0; i < program->gpus->len; i++) {
        const RlCudaGpu *gpu = program->gpus->pdata[i];
        g_autofree char *note = gpu->attribution && !rl_tally_is_empty(gpu->tally) ? judge_sampling(gpu) : NULL;
        if (note && !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
            g_ptr_array_add(notes, g_steal_pointer(&note));
    }
}

static char *why_replays_stopped(const char *reason)
{
    static const char *const meanings[][2] = {
        {"memory", "device memory has no room for a copy of itself"},
        {"threads", "a replay could undo another thread's writes to pinned or managed memory"},
        {"pageable", "a kernel's arguments point to the host's ordinary memory, which each replay could write again"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (strcmp(reason, meanings[i][0]) == 0)
            return g_strdup(meanings[i][1]);
    return g_strdup_printf("the program shares memory (%s), and a replay could undo others' writes", reason);
}

static char *explain_stopped_replays(const char *reason)
{
    g_autofree char *why = why_replays_stopped(reason);
    return g_strdup_printf("replays stopped, because %s. A kernel that runs only a few times then lacks some counters",
                           why);
}

/* The driver says nothing when it cannot load the module. */
static char *explain_no_events(const char *module)
{
    g_autoptr(GError) failure = NULL;
    if (g_file_test(module, G_FILE_TEST_EXISTS))
        rl_os_module_load(module, G_MODULE_BIND_LAZY, &failure);
    const char *problem = failure ? failure->message : NULL;
    if (problem && !strstr(problem, "libcuda.so"))
        return g_strdup_printf("nothing was recorded, because the CUPTI module cannot load: %s", problem);
    return g_strdup_printf("the program did not use CUDA%s, so no GPU work was recorded. Programs that it starts are "
                           "followed, unless they run on another host, in a container or with a cleared environment",
                           problem ? " (this machine has no NVIDIA driver)" : "");
}

GPtrArray *rl_cuda_notes(const RlCudaProgram *program, const char *module, bool counting)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    if (program->processes == 0)
        g_ptr_array_add(notes, explain_no_events(module));
    else if (program->failure)
        g_ptr_array_add(notes,
                        g_strdup_printf("CUPTI could not trace a process (%s); it serves one profiler at a time, "
                                        "and needs a driver as new as itself",
                                        program->failure));
    else if (rl_cuda_program_gpus_used(program) == 0)
        g_ptr_array_add(notes, g_strdup("the program started CUDA but ran nothing on a GPU"));
    add_sampling_notes(program, notes);
    if (program->why_not_counting)
        g_ptr_array_add(notes, explain_refusal(program->why_not_counting));
    else if (counting && program->graph_kernels > 0)
        g_ptr_array_add(
            notes,
            g_strdup("kernels in CUDA graphs are timed but not counted; they take the flops and "
                     "bytes of any launches of the same kernel outside a graph. Without --exact they are sampled"));
    if (program->why_not_replaying && !program->why_not_counting)
        g_ptr_array_add(notes, explain_stopped_replays(program->why_not_replaying));
    if (program->unfinished > 0)
        g_ptr_array_add(notes,
                        g_strdup("a process was killed, left through _exit() or is still running; its last tenth "
                                 "of a second may be missing"));
    if (program->lost > 0)
        g_ptr_array_add(notes,
                        g_strdup_printf("operations left out, since they were unfinished or lost: %" G_GUINT64_FORMAT,
                                        program->lost));
    return notes;
}
