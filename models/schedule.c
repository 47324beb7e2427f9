#include "models/schedule.h"

static const RlInterval unused = {INFINITY, 0};

void rl_schedule_start(RlSchedule *schedule, const RlMachine *machine, bool runs_ahead, GArray *timeline)
{
    schedule->machine = machine;
    schedule->timeline = timeline;
    schedule->runs_ahead = runs_ahead;
    schedule->host_is_idle = true;
    schedule->host = schedule->issuing = 0;
    schedule->stream_count = 0;
    for (RlEngine engine = 0; engine < RL_ENGINE_COUNT; engine++)
        schedule->engines[engine] = unused;
    for (int direction = 0; direction < 2; direction++) {
        schedule->copies[direction] = unused;
        schedule->copy_streams[direction] = 0;
    }
}

/* From the device's last step to the host's knowing of it. */
static double wait_seconds(const double *at)
{
    return fmax(at[RL_KEY_HOST_WAIT] - at[RL_KEY_HOST_LAUNCH] - at[RL_KEY_LAUNCH_GAP], 0) + at[RL_KEY_DRIVER_WAIT];
}

static double device_end(const RlSchedule *schedule)
{
    double end = 0;
    for (int stream = 0; stream < schedule->stream_count; stream++)
        end = fmax(end, schedule->streams[stream].end);
    return end;
}

/* With several queues, one copy engine takes whichever copy is ready: as two engines that never gain by overlapping. */
static RlEngine choose_engine(const double *at, RlStepType type)
{
    if (type <= RL_STEP_KERNEL || at[RL_KEY_COPY_ENGINES] < 1)
        return RL_ENGINE_COMPUTE;
    bool in_order = at[RL_KEY_COPY_ENGINES] < 2 && at[RL_KEY_QUEUES] <= 1;
    return type == RL_STEP_UPLOAD || in_order ? RL_ENGINE_UPLOAD : RL_ENGINE_DOWNLOAD;
}

/* Copies in both directions share the link, which stretches both by the time that they overlap. */
static double share_link(RlSchedule *schedule, int direction, int stream, RlInterval copy)
{
    const RlMachine *machine = schedule->machine;
    const double *at = machine->at;
    RlInterval *other = &schedule->copies[!direction];
    double overlap = fmin(copy.end, other->end) - fmax(copy.start, other->start);
    if (overlap > 0) {
        bool one_at_a_time = at[RL_KEY_COPY_ENGINES] < 2 || machine->integrated;
        double slowdown =
            one_at_a_time ? 2 : (at[RL_KEY_LINK_UPLOAD] + at[RL_KEY_LINK_DOWNLOAD]) / at[RL_KEY_LINK_DUPLEX];
        double stretch = overlap * (CLAMP(slowdown, 1, 2) - 1);
        copy.end += stretch;
        other->end += stretch;
        double *ends[] = {&schedule->engines[RL_ENGINE_UPLOAD + !direction].end,
                          &schedule->streams[schedule->copy_streams[!direction]].end};
        for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
            *ends[i] = fmax(*ends[i], other->end);
    }
    schedule->copies[direction] = copy;
    schedule->copy_streams[direction] = stream;
    return copy.end;
}

static void record(RlSchedule *schedule, size_t step, int stream, RlEngine engine, RlInterval when)
{
    RlSpan span = {step, stream, engine, when.start, when.end};
    if (schedule->timeline)
        g_array_append_val(schedule->timeline, span);
}

static void wait_for(RlSchedule *schedule, double end)
{
    if (!schedule->host_is_idle)
        schedule->host = fmax(schedule->host, end + wait_seconds(schedule->machine->at));
    schedule->host_is_idle = end >= device_end(schedule);
}

void rl_schedule_add(RlSchedule *schedule, const RlStep *step, size_t index, int stream, const RlCost *cost)
{
    const double *at = schedule->machine->at;
    schedule->issuing += cost->issue;
    if (step->type == RL_STEP_ALLOC || step->type == RL_STEP_FREE) {
        if (step->type == RL_STEP_FREE)
            wait_for(schedule, device_end(schedule));
        record(schedule, index, stream, RL_ENGINE_HOST, (RlInterval){schedule->host, schedule->host + cost->issue});
        schedule->host += cost->issue;
        return;
    }
    while (schedule->stream_count <= stream)
        schedule->streams[schedule->stream_count++] = unused;
    RlEngine engine = choose_engine(at, step->type);
    RlInterval *queue = &schedule->streams[stream], *busy = &schedule->engines[engine];

    /* The device starts once the first run is issued, and cannot end before the last is. */
    double issue = schedule->runs_ahead ? 0 : cost->issue, runs = step->count * fmax(cost->step.kernels, 1);
    RlInterval run = {.start = fmax(schedule->host + issue / runs, fmax(queue->end, busy->end))};
    if (cost->blocks_host)
        issue += (step->count - 1) * wait_seconds(at) + cost->step.seconds * (1 - 1 / runs);
    schedule->host += issue;
    run.end = fmax(run.start + cost->step.seconds, schedule->host + cost->step.seconds / runs);
    if (engine != RL_ENGINE_COMPUTE)
        run.end = share_link(schedule, step->type == RL_STEP_DOWNLOAD, stream, run);

    bool lets_others_in = engine == RL_ENGINE_COMPUTE && step->type <= RL_STEP_KERNEL && at[RL_KEY_QUEUES] > 1;
    double idle = lets_others_in ? fmax(cost->step.seconds - cost->exclusive, 0) : 0;
    *busy = (RlInterval){fmin(busy->start, run.start), run.end - idle};
    *queue = (RlInterval){fmin(queue->start, run.start), run.end};
    schedule->host_is_idle = false;
    record(schedule, index, stream,
           engine == RL_ENGINE_DOWNLOAD && at[RL_KEY_COPY_ENGINES] < 2 ? RL_ENGINE_UPLOAD : engine, run);
    if (cost->blocks_host && step->type == RL_STEP_DOWNLOAD)
        wait_for(schedule, run.end);
    else if (cost->blocks_host)
        schedule->host = run.end;
}

double rl_schedule_wall(const RlSchedule *schedule)
{
    if (schedule->host_is_idle)
        return schedule->host;
    return fmax(schedule->host, device_end(schedule) + wait_seconds(schedule->machine->at));
}

/* Passes overlap until the host, one engine or one stream is never free. */
double rl_schedule_period(const RlSchedule *schedule)
{
    if (!schedule->runs_ahead)
        return fmax(schedule->host, device_end(schedule));
    double period = schedule->issuing;
    for (RlEngine engine = 0; engine < RL_ENGINE_COUNT; engine++)
        period = fmax(period, schedule->engines[engine].end - schedule->engines[engine].start);
    for (int stream = 0; stream < schedule->stream_count; stream++)
        period = fmax(period, schedule->streams[stream].end - schedule->streams[stream].start);
    return period;
}
