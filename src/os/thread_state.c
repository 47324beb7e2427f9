#include "os/thread_state.h"

#include <fenv.h>
#include <glib.h>
#include <locale.h>

struct RlThreadState {
    locale_t locale, plain;
    fenv_t floating_point;
};

RlThreadState *rl_os_thread_state_reset(void)
{
    RlThreadState *state = g_new(RlThreadState, 1);
    state->plain = newlocale(LC_ALL_MASK, "C", NULL);
    state->locale = uselocale(state->plain);
    fegetenv(&state->floating_point);
    fesetenv(FE_DFL_ENV);
    return state;
}

void rl_os_thread_state_restore(RlThreadState *state)
{
    fesetenv(&state->floating_point);
    uselocale(state->locale);
    freelocale(state->plain);
    g_free(state);
}
