#include "workload/workload.h"

#include "workload/keys.h"

const char *const rl_timing_names[] = {"wall", "loop", "device", "first", "graph", NULL};

const char *const rl_workload_keys[] = {"steps",     "timing", "name",    "measured",    "params",
                                        "streams",   "repeat", "version", "description", "profiled-on",
                                        "recording", "items",  NULL};

const RlRecordingKey rl_recording_keys[] = {
    {"span", offsetof(RlRecording, span), .dimension = RL_SECONDS},
    {"idle", offsetof(RlRecording, idle), .dimension = RL_SECONDS},
    {"gaps", offsetof(RlRecording, gaps), .dimension = RL_NUMBER},
    {"longest-gap", offsetof(RlRecording, longest_gap), .dimension = RL_SECONDS},
    {"waits", offsetof(RlRecording, waits), .dimension = RL_NUMBER},
    {"waited", offsetof(RlRecording, waited), .dimension = RL_SECONDS},
    {"kernels", offsetof(RlRecording, kernels), .dimension = RL_SECONDS},
    {"copies", offsetof(RlRecording, copies), .dimension = RL_SECONDS},
    {"launch-gaps", offsetof(RlRecording, idle_by[RL_GAP_LAUNCH]), .dimension = RL_SECONDS},
    {"sync-gaps", offsetof(RlRecording, idle_by[RL_GAP_SYNC]), .dimension = RL_SECONDS},
    {"alloc-gaps", offsetof(RlRecording, idle_by[RL_GAP_ALLOC]), .dimension = RL_SECONDS},
    {"host-gaps", offsetof(RlRecording, idle_by[RL_GAP_HOST]), .dimension = RL_SECONDS},
    {"graph-gaps", offsetof(RlRecording, idle_by[RL_GAP_GRAPH]), .dimension = RL_SECONDS},
    {"launches", offsetof(RlRecording, launches), .dimension = RL_NUMBER},
    {"slack", offsetof(RlRecording, slack), .dimension = RL_SECONDS},
    {"fusable", offsetof(RlRecording, fusable), .dimension = RL_SECONDS},
    {"fusable-run", offsetof(RlRecording, fusable_run), .is_text = true},
    {"range", offsetof(RlRecording, range), .is_text = true},
    {"after", offsetof(RlRecording, after), .dimension = RL_SECONDS},
    {"warm-up", offsetof(RlRecording, warm_up), .dimension = RL_SECONDS},
    {"left-out", offsetof(RlRecording, left_out), .dimension = RL_SECONDS},
    {"left-out-launches", offsetof(RlRecording, left_out_launches), .dimension = RL_NUMBER},
    {"left-out-largest", offsetof(RlRecording, left_out_largest), .is_text = true},
    {"steady-from", offsetof(RlRecording, steady_from), .dimension = RL_SECONDS},
    {"cpu-time", offsetof(RlRecording, cpu_seconds), .dimension = RL_SECONDS},
    {"spinning", offsetof(RlRecording, spinning), .dimension = RL_SECONDS},
    {"overhead", offsetof(RlRecording, overhead), .dimension = RL_SECONDS},
    {"threads", offsetof(RlRecording, threads), .dimension = RL_NUMBER},
    {"processes", offsetof(RlRecording, processes), .dimension = RL_NUMBER},
    {0},
};

RlWorkload rl_workload_of_step(const RlStep *step, RlTiming timing)
{
    return (RlWorkload){
        .name = step->name, .timing = timing, .streams = 1, .repeat = 1, .steps = step, .step_count = 1};
}

bool rl_workload_same_work(const RlWorkload *a, const RlWorkload *b)
{
    bool same = a->streams == b->streams && a->repeat == b->repeat && a->step_count == b->step_count;
    for (size_t i = 0; same && i < a->step_count; i++)
        same = rl_step_same_work(&a->steps[i], &b->steps[i]);
    return same;
}

bool rl_workload_has_measured(const RlWorkload *workload)
{
    bool found = workload->measured.count > 0;
    for (size_t i = 0; i < workload->step_count && !found; i++)
        found = workload->steps[i].measured.count > 0;
    return found;
}
