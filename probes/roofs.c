#include "probes/roofs.h"

#include "probes/check.h"
#include "probes/precompile.h"
#include "probes/watch.h"

enum {
    SAMPLES_A_TURN = 3,
    REST_FACTOR = 2, /* the rest after a burst, over its length */
};

#define BURST_SECONDS 2e-3
/* Of all bursts together. A GPU takes a tenth of a second of such a load to raise its voltage, and is 2% slower until
 * then. */
#define LEAST_BURSTING 0.11

typedef struct {
    RlBench *bench;
    RlOperation operation;
    RlRepeat repeat;
} RoofTrial;

typedef struct {
    RoofTrial trial;
    RlProbeTask task;
    RlKey keys[2];
    RlSampler sampler;
    bool has_failed; /* its samples so far count, but it gets no more */
} Roof;

static bool try_task(void *context, size_t count, double *seconds, double *stolen, GError **error)
{
    RoofTrial *trial = context;
    RlBatch batch = {&trial->operation, 1, 1, RL_STOPWATCH_QUEUED};
    if (trial->repeat == RL_REPEAT_PASSES && !trial->bench->info->is_cpu)
        batch.passes = count;
    else
        trial->operation.launch.arguments[RL_ARGUMENT_ROUNDS].u64 = count;
    RlElapsed elapsed = {0};
    if (!rl_backend_run(trial->bench->backend, &batch, &elapsed, error))
        return false;
    if (trial->repeat == RL_REPEAT_BURSTS)
        g_usleep((gulong)(REST_FACTOR * elapsed.device * G_USEC_PER_SEC));
    *seconds = elapsed.device;
    *stolen = trial->bench->busy ? elapsed.device / 2 : elapsed.stolen;
    return true;
}

/* Long enough to hide the launch overhead, and short enough to fit between another process's time slices.
 * An OpenCL runtime on a CPU takes milliseconds to spread its threads over the cores. */
static double sample_seconds(const RlBench *bench)
{
    if (!bench->info->is_cpu)
        return rl_watch_has_counter(bench) ? 4e-3 : 8e-3;
    return bench->info->has_link ? 8e-3 : 0.6e-3;
}

static double rate(const RlProbeTask *task, const RlSampled *sampled)
{
    return MAX(task->rounds, 1) * rl_task_work(task) / sampled->seconds;
}

double rl_time_task(RlBench *bench, const RlProbeTask *task, RlRepeat repeat, const RlSampling *sampling,
                    RlSampled *sampled, GError **error)
{
    if (rl_foresee(bench, task))
        return 0;
    /* A GPU's chase starts cold in each launch, so it needs a long one. */
    double duration = bench->info->is_cpu          ? sample_seconds(bench) / 2
                      : rl_task_threads(task) == 1 ? 2e-3
                                                   : sample_seconds(bench) / 4;
    RlSampling brief = {.duration = duration, .tolerance = 0.02, .patience = 4 * duration, .least = 2, .peak = true};
    RoofTrial trial = {.bench = bench, .repeat = repeat};
    bool ok = rl_bench_bind(bench, task, &trial.operation, error) &&
              rl_sample(try_task, &trial, sampling ? sampling : &brief, sampled, error);
    return ok ? rate(task, sampled) : 0;
}

/* Takes a few samples, or one if it is long. The cycle counter shows a GPU's clock straying by up to 5% for some
 * 20 ms, so there a figure's samples must all be from different turns. */
static bool take_turn(Roof *roof, GError **error)
{
    int samples = rl_watch_has_counter(roof->trial.bench) ? 1 : SAMPLES_A_TURN;
    double until = roof->sampler.spent + 2 * roof->sampler.sampling.duration;
    for (int i = 0; i < samples && roof->sampler.spent < until; i++)
        if (!rl_sampler_step(&roof->sampler, try_task, &roof->trial, error))
            return false;
    return true;
}

static RlSampling sampling_of_roof(const RlBench *bench, RlRepeat repeat, RlKey key)
{
    /* Every limit is computed from the clock, so its samples are longer, to hide more of the launch overhead. */
    double duration =
        repeat == RL_REPEAT_BURSTS ? BURST_SECONDS : sample_seconds(bench) * (key == RL_KEY_CLOCK ? 2 : 1);
    RlSampling sampling = {.duration = duration, .patience = 20 * duration, .warm = true, .peak = true};
    /* Where the counter rules out other work, what scatter is left is the clock's, and more samples only find its
     * swings. */
    if (rl_watch_has_counter(bench)) {
        sampling.may_swing = repeat != RL_REPEAT_BURSTS;
        sampling.tolerance = 0.01;
        sampling.patience = 7 * duration;
    }
    return sampling;
}

void rl_roofs_add(RlBench *bench, const RlProbeTask *task, RlRepeat repeat, RlKey key, RlKey also)
{
    if (rl_foresee(bench, task))
        return;
    g_autofree Roof *roof = g_new(Roof, 1);
    *roof = (Roof){.trial = {.bench = bench, .repeat = repeat}, .task = *task, .keys = {key, also}};
    RlSampling sampling = sampling_of_roof(bench, repeat, key);
    rl_sampler_init(&roof->sampler, &sampling);
    GError *error = NULL;
    if (rl_check_task(bench, task, &error) && rl_bench_bind(bench, task, &roof->trial.operation, &error) &&
        take_turn(roof, &error))
        g_ptr_array_add(bench->roofs, g_steal_pointer(&roof));
    else
        rl_bench_skip(bench, rl_keys[key].name, &error);
}

static bool is_settled(const RlBench *bench, Roof *roof)
{
    double bursting = 0;
    for (guint i = 0; i < bench->roofs->len; i++) {
        const Roof *other = bench->roofs->pdata[i];
        bursting += other->trial.repeat == RL_REPEAT_BURSTS ? other->sampler.spent : 0;
    }
    return rl_sampler_done(&roof->sampler) && (roof->trial.repeat != RL_REPEAT_BURSTS || bursting >= LEAST_BURSTING);
}

/* Gives the number of roofs that were sampled. */
static int visit(RlBench *bench, bool only_unsettled)
{
    int turns = 0;
    for (guint i = 0; i < bench->roofs->len; i++) {
        Roof *roof = bench->roofs->pdata[i];
        if (roof->has_failed || (only_unsettled && is_settled(bench, roof)))
            continue;
        if (turns++ == 0)
            (roof->trial.repeat == RL_REPEAT_BURSTS ? rl_watch_at_once : rl_watch)(bench);
        GError *error = NULL;
        roof->has_failed = !take_turn(roof, &error);
        if (roof->has_failed)
            rl_bench_skip(bench, "further samples", &error);
    }
    return turns;
}

void rl_roofs_visit(RlBench *bench)
{
    visit(bench, rl_watch_has_counter(bench));
}

void rl_roofs_settle(RlBench *bench)
{
    while (visit(bench, true) > 0)
        continue;
}

/* Interference that cannot be detected, such as another VM on a sibling hardware thread, shows as scattered samples. */
static bool is_uneven(const RlBench *bench, const RlSampled *sampled)
{
    return !rl_watch_has_counter(bench) && sampled->spread > 0.08 && sampled->seconds > 1.03 * sampled->fastest;
}

void rl_roofs_offer(RlBench *bench)
{
    for (guint i = 0; i < bench->roofs->len; i++) {
        Roof *roof = bench->roofs->pdata[i];
        RlSampled sampled = rl_sampler_result(&roof->sampler);
        sampled.disturbed |= is_uneven(bench, &sampled);
        bool is_time = rl_keys[roof->keys[0]].dimension == RL_SECONDS;
        double value = is_time ? sampled.seconds / RL_PEAK_STEPS : rate(&roof->task, &sampled);
        for (size_t k = 0; k < G_N_ELEMENTS(roof->keys); k++)
            if (roof->keys[k] != RL_KEY_COUNT)
                rl_bench_offer(bench, roof->keys[k], value, &sampled);
    }
}

double rl_roofs_best(RlBench *bench, RlKey key, RlProbeTask *task, RlRepeat *repeat)
{
    double best = 0;
    for (guint i = 0; i < bench->roofs->len; i++) {
        Roof *roof = bench->roofs->pdata[i];
        RlSampled sampled = rl_sampler_result(&roof->sampler);
        if (roof->keys[0] != key || rate(&roof->task, &sampled) <= best)
            continue;
        best = rate(&roof->task, &sampled);
        if (task)
            *task = roof->task;
        if (repeat)
            *repeat = roof->trial.repeat;
    }
    return best;
}
