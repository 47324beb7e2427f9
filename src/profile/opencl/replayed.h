/* What the replayer answers, in one line as profile/event.h reads it: "counts" and these numbers, or "unknown" and the
 * reason. The numbers are for one launch. */
#pragma once

typedef enum {
    RL_REPLAYED_FP64,
    RL_REPLAYED_FP32,
    RL_REPLAYED_SPECIAL,
    RL_REPLAYED_GLOBAL_BYTES, /* that its work-items load and store */
    RL_REPLAYED_LOCAL_BYTES,
    RL_REPLAYED_READ, /* distinct bytes */
    RL_REPLAYED_WRITTEN,
    RL_REPLAYED_FOOTPRINT,
    RL_REPLAYED_HAS_DISTINCT, /* those three are known */
    RL_REPLAYED_IS_ROUGH,     /* it may be off by more than a few percent */
    RL_REPLAYED_IS_FIXED,     /* other contents of its buffers give the same work */
    RL_REPLAYED_COUNT,
} RlReplayedNumber;

enum {
    RL_REPLAY_CPU_SECONDS = 20, /* at which the replayer is killed */
};
