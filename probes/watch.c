#include "probes/watch.h"

#include "probes/compute.h"

enum {
    ROUNDS = 10000,
    MOST_CHECKS = 100
};

#define SAME_CLOCK 1.001
#define MOST_ABSENT 0.05

/* Gives the clock, or 0 while the GPU has other work. Processes get time slices of a millisecond or two, which the
 * kernel sees as jumps of the cycle counter. */
static double measure_clock(RlBench *bench)
{
    RlProbeTask task = rl_clock_task(bench);
    task.rounds = ROUNDS;
    double cycles = ROUNDS * rl_task_work(&task);
    RlOperation operation;
    RlElapsed elapsed;
    uint32_t absent = 0;
    if (!rl_bench_bind(bench, &task, &operation, NULL) ||
        !rl_backend_run(bench->backend, &(RlBatch){&operation, 1, 1, RL_STOPWATCH_QUEUED}, &elapsed, NULL) ||
        !rl_bench_get(bench, bench->out, 0, &absent, 1, NULL))
        return G_MINDOUBLE; /* the roofs report what fails */
    return absent > MOST_ABSENT * cycles ? 0 : cycles / elapsed.device;
}

/* After a load at the power limit, the clock swings up to 3% above its setting for some tenths of a second, and peaks
 * measured then would pass their limits. A clock that stays up is the new normal. */
static bool await_normal_clock(RlBench *bench)
{
    double clock = measure_clock(bench);
    if (bench->clock == 0)
        bench->clock = clock = MAX(clock, measure_clock(bench));
    for (int checks = 0; clock > SAME_CLOCK * bench->clock && checks < MOST_CHECKS; checks++)
        clock = measure_clock(bench);
    if (clock > SAME_CLOCK * bench->clock)
        bench->clock = clock;
    return clock > 0;
}

static void set_busy(RlBench *bench, bool is_time_sliced)
{
    RlStatus status = rl_backend_status(bench->backend);
    bench->busy = status.throttled || status.shared || is_time_sliced;
}

void rl_watch(RlBench *bench)
{
    set_busy(bench, rl_watch_has_counter(bench) && !await_normal_clock(bench));
}

void rl_watch_at_once(RlBench *bench)
{
    set_busy(bench, rl_watch_has_counter(bench) && measure_clock(bench) == 0);
}
