#include "workload/workload.h"

#include "workload/keys.h"

const char *const rl_timing_names[] = {"wall", "loop", "device", "first", "graph", NULL};

const char *const rl_workload_keys[] = {"steps",     "timing", "name",    "measured",    "params",
                                        "streams",   "repeat", "version", "description", "profiled-on",
                                        "recording", "items",  NULL};

const RlStepKey rl_recording_keys[] = {
    {"span", RL_VALUE_AMOUNT, offsetof(RlRecording, span), .dimension = RL_SECONDS},
    {"idle", RL_VALUE_AMOUNT, offsetof(RlRecording, idle), .dimension = RL_SECONDS},
    {"gaps", RL_VALUE_AMOUNT, offsetof(RlRecording, gaps), .dimension = RL_NUMBER},
    {"longest-gap", RL_VALUE_AMOUNT, offsetof(RlRecording, longest_gap), .dimension = RL_SECONDS},
    {"waits", RL_VALUE_AMOUNT, offsetof(RlRecording, waits), .dimension = RL_NUMBER},
    {"waited", RL_VALUE_AMOUNT, offsetof(RlRecording, waited), .dimension = RL_SECONDS},
    {"cpu-time", RL_VALUE_AMOUNT, offsetof(RlRecording, cpu_seconds), .dimension = RL_SECONDS},
    {"spinning", RL_VALUE_AMOUNT, offsetof(RlRecording, spinning), .dimension = RL_SECONDS},
    {"overhead", RL_VALUE_AMOUNT, offsetof(RlRecording, overhead), .dimension = RL_SECONDS},
    {"threads", RL_VALUE_AMOUNT, offsetof(RlRecording, threads), .dimension = RL_NUMBER},
    {"processes", RL_VALUE_AMOUNT, offsetof(RlRecording, processes), .dimension = RL_NUMBER},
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
