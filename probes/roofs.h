/* Timing a probe kernel: once for a point of a curve, or repeatedly throughout the probe for a roof. The roofs are
 * sampled round-robin, which spreads each one's samples over seconds, so a temporary slowdown spoils none of them. */
#pragma once

#include "probes/bench.h"

/* What repeats within a sample. */
typedef enum {
    RL_REPEAT_ROUNDS, /* the kernel's own loop */
    RL_REPEAT_PASSES, /* passes over memory: whole launches on a GPU, of the task's rounds; rounds on a CPU */
    RL_REPEAT_BURSTS, /* its own loop, briefly and with rests, before the power limit lowers the clock */
} RlRepeat;

/* Checks the task's result and adds it to the roofs that are sampled. Its figure is its work a second, or for a latency
 * key the seconds of one step of `peak`. That is a candidate for `key`, and for `also` unless it is RL_KEY_COUNT.
 * A failure is only reported. */
void rl_roofs_add(RlBench *bench, const RlProbeTask *task, RlRepeat repeat, RlKey key, RlKey also);

/* Takes a few more samples of every roof. */
void rl_roofs_visit(RlBench *bench);

/* Samples until every roof is stable. */
void rl_roofs_settle(RlBench *bench);

/* Passes every roof's figure to rl_bench_offer(). */
void rl_roofs_offer(RlBench *bench);

/* The best rate so far among the roofs of a key, and its task; 0 without any. `task` and `repeat` may be NULL. */
double rl_roofs_best(RlBench *bench, RlKey key, RlProbeTask *task, RlRepeat *repeat);

/* Times a task, unchecked. `sampling` may be NULL, for the brief one of a point of a curve. Gives work a second. */
double rl_time_task(RlBench *bench, const RlProbeTask *task, RlRepeat repeat, const RlSampling *sampling,
                    RlSampled *sampled, GError **error);
