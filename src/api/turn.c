#include "api/turn.h"

enum {
    RETRY_MICROSECONDS = 20000
};

struct RlMeasuringTurn {
    GRecMutex lock;
};

RlMeasuringTurn *rl_measuring_turn_take(const RlContext *context, GError **error)
{
    static RlMeasuringTurn turn;
    while (!g_rec_mutex_trylock(&turn.lock)) {
        if (!rl_context_go_on(context, error))
            return NULL;
        g_usleep(RETRY_MICROSECONDS);
    }
    return &turn;
}

void rl_measuring_turn_end(RlMeasuringTurn *turn)
{
    g_rec_mutex_unlock(&turn->lock);
}
