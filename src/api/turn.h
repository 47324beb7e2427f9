/* Two measurements at once would disturb each other, so the threads of a process take turns, whatever their contexts.
 */
#pragma once

#include "core/context.h"
#include "core/error.h"

typedef struct RlMeasuringTurn RlMeasuringTurn;

/* Waits for the turn. Fails only if the call is stopped. */
RlMeasuringTurn *rl_measuring_turn_take(const RlContext *context, GError **error);
void rl_measuring_turn_end(RlMeasuringTurn *turn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlMeasuringTurn, rl_measuring_turn_end)
