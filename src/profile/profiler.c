#include "profile/profiler.h"

#include "profile/events.h"

static const RlCollector *const collectors[] = {
    &rl_cuda_collector,
    &rl_opencl_collector,
    &rl_cpu_collector,
};

enum {
    COLLECTOR_COUNT = G_N_ELEMENTS(collectors)
};

struct RlProfiler {
    RlListener *listener;
    bool with_host;
    void *data[COLLECTOR_COUNT];
};

RlProfiler *rl_profiler_new(const RlProfileOptions *options, FILE *events, GError **error)
{
    g_autoptr(RlProfiler) profiler = g_new0(RlProfiler, 1);
    profiler->with_host = options->with_host;
    profiler->listener = rl_listener_new(events);
    for (int i = 0; i < COLLECTOR_COUNT; i++) {
        profiler->data[i] = collectors[i]->open(options);
        if (!rl_listener_add(profiler->listener, collectors[i]->name, collectors[i]->reader, profiler->data[i], error))
            return NULL;
    }
    return g_steal_pointer(&profiler);
}

void rl_profiler_free(RlProfiler *profiler)
{
    rl_listener_free(profiler->listener);
    for (int i = 0; i < COLLECTOR_COUNT && profiler->data[i]; i++)
        collectors[i]->close(profiler->data[i]);
    g_free(profiler);
}

RlListener *rl_profiler_listener(RlProfiler *profiler)
{
    return profiler->listener;
}

GStrv rl_profiler_environment(RlProfiler *profiler)
{
    GStrv environment =
        g_environ_setenv(g_get_environ(), RL_PROFILE_SOCKET, rl_listener_name(profiler->listener), true);
    for (int i = 0; i < COLLECTOR_COUNT; i++)
        environment = collectors[i]->set_environment(profiler->data[i], environment);
    return environment;
}

char *rl_profiler_poll(RlProfiler *profiler)
{
    char *warning = NULL;
    for (int i = 0; i < COLLECTOR_COUNT && !warning; i++)
        warning = collectors[i]->poll ? collectors[i]->poll(profiler->data[i]) : NULL;
    return warning;
}

static bool is_wanted(const RlProfiler *profiler, int collector)
{
    for (int i = 0; collectors[collector]->is_of_host && !profiler->with_host && i < COLLECTOR_COUNT; i++)
        if (i != collector && collectors[i]->has_work(profiler->data[i]))
            return false;
    return true;
}

void rl_profiler_finish(RlProfiler *profiler)
{
    for (int i = 0; i < COLLECTOR_COUNT; i++)
        if (collectors[i]->finish && is_wanted(profiler, i))
            collectors[i]->finish(profiler->data[i]);
}

RlProfileStage rl_profiler_stage(const RlProfiler *profiler)
{
    RlProfileStage stage = RL_STAGE_HOST;
    for (int i = 0; i < COLLECTOR_COUNT; i++) {
        if (!collectors[i]->is_of_host && collectors[i]->has_work(profiler->data[i]))
            return RL_STAGE_DEVICE;
        if (collectors[i]->expects_others && collectors[i]->expects_others(profiler->data[i]) &&
            !collectors[i]->works_without_others(profiler->data[i]))
            stage = RL_STAGE_AWAITING_DEVICE;
    }
    return stage;
}

bool rl_profiler_has_work(const RlProfiler *profiler)
{
    for (int i = 0; i < COLLECTOR_COUNT; i++)
        if (collectors[i]->has_work(profiler->data[i]))
            return true;
    return false;
}

bool rl_profiler_append_workloads(const RlProfiler *profiler, const char *name, const char *description, GString *out,
                                  GError **error)
{
    for (int i = 0; i < COLLECTOR_COUNT; i++)
        if (is_wanted(profiler, i) &&
            !collectors[i]->append_workloads(profiler->data[i], name, description, out, error))
            return false;
    return true;
}

static bool others_account_for_run(const RlProfiler *profiler, int collector)
{
    for (int i = 0; i < COLLECTOR_COUNT; i++)
        if (i != collector && is_wanted(profiler, i) && collectors[i]->has_work(profiler->data[i]) &&
            !(collectors[i]->expects_others && collectors[i]->expects_others(profiler->data[i])))
            return true;
    return false;
}

GPtrArray *rl_profiler_notes(const RlProfiler *profiler)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < COLLECTOR_COUNT; i++)
        if (is_wanted(profiler, i))
            collectors[i]->add_notes(profiler->data[i], others_account_for_run(profiler, i), notes);
    return notes;
}
