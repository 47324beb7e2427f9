/* Rates under seconds of load, once heat and the power limit have settled the clock, and the power that they draw. */
#include "kernels/tensor/tensor.h"
#include "probes/roofs.h"
#include "probes/steps.h"

#include <math.h>

/* A load runs in windows of half a second until two in a row agree. Power readings lag by about a second. */
enum {
    FEWEST_WINDOWS = 6,
    MOST_WINDOWS = 40,
    SAMPLES_A_WINDOW = 20
};
#define WINDOW 0.5
#define SETTLED 0.005

static bool agree(double a, double b, double tolerance)
{
    return fabs(a - b) <= tolerance * a;
}

/* `first` is the key of the rate, which those of its power and its rate per watt follow. */
static bool hold_load(RlBench *bench, RlKey burst, RlKey first, GError **error)
{
    RlProbeTask task;
    RlRepeat repeat = RL_REPEAT_ROUNDS;
    double rate = rl_roofs_best(bench, burst, &task, &repeat);
    if (rate == 0)
        return true;
    double count = ceil(WINDOW / SAMPLES_A_WINDOW * rate / rl_task_work(&task));
    RlSampling window = {.count = (size_t)count, .patience = WINDOW, .least = SAMPLES_A_WINDOW, .warm = true};
    if (repeat == RL_REPEAT_BURSTS) {
        repeat = RL_REPEAT_ROUNDS;
        task.parameter = rl_tensor_mask(rl_kernel_define(&task.spec, "TYPE"), true);
    }
    RlSampled sampled = {0};
    RlStatus status = {0};
    bool settled = false;
    for (int i = 0; i < MOST_WINDOWS && (i < FEWEST_WINDOWS || !settled); i++) {
        double rate_before = rate, watts_before = status.watts;
        rate = rl_time_task(bench, &task, repeat, &window, &sampled, error);
        if (rate == 0)
            return false;
        status = rl_backend_status(bench->backend);
        settled = agree(rate, rate_before, fmax(SETTLED, sampled.spread)) && agree(status.watts, watts_before, 0.02);
    }
    rl_bench_offer(bench, first, rate, &sampled);
    rl_bench_offer(bench, first + 1, status.watts, &sampled);
    rl_bench_offer(bench, first + 2, rate / status.watts, &sampled);
    return true;
}

static bool time_clock(RlBench *bench, GError **error)
{
    RlProbeTask task;
    if (rl_roofs_best(bench, RL_KEY_CLOCK, &task, NULL) == 0)
        return true;
    RlSampled sampled;
    double clock = rl_time_task(bench, &task, RL_REPEAT_ROUNDS, &(RlSampling){.duration = 0.02}, &sampled, error);
    if (clock > 0)
        rl_bench_offer(bench, RL_KEY_CLOCK_SUSTAINED, clock, &sampled);
    return clock > 0;
}

bool rl_probe_sustained(RlBench *bench, GError **error)
{
    return hold_load(bench, RL_KEY_FP32, RL_KEY_FP32_SUSTAINED, error) && time_clock(bench, error) &&
           hold_load(bench, RL_KEY_DRAM_READ, RL_KEY_DRAM_SUSTAINED, error) &&
           hold_load(bench, RL_KEY_TENSOR_FP16, RL_KEY_TENSOR_FP16_SUSTAINED, error);
}
