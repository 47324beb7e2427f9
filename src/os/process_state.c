#include "os/process_state.h"

#include <glib.h>
#include <signal.h>
#include <string.h>

struct RlProcessState {
    struct sigaction actions[NSIG];
    GStrv environment;
};

static GMutex lock;

RlProcessState *rl_os_process_state_save(void)
{
    g_mutex_lock(&lock);
    RlProcessState *state = g_new0(RlProcessState, 1);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &state->actions[number]);
    state->environment = g_get_environ();
    return state;
}

static void restore_environment(GStrv before)
{
    g_auto(GStrv) now = g_get_environ();
    for (char **entry = now; *entry; entry++) {
        if (g_strv_contains((const char *const *)before, *entry))
            continue;
        g_autofree char *name = g_strndup(*entry, strcspn(*entry, "="));
        const char *value = g_environ_getenv(before, name);
        if (value)
            g_setenv(name, value, TRUE);
        else
            g_unsetenv(name);
    }
}

void rl_os_process_state_restore(RlProcessState *state)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction now;
        if (sigaction(number, NULL, &now) == 0 && now.sa_handler != state->actions[number].sa_handler)
            sigaction(number, &state->actions[number], NULL);
    }
    restore_environment(state->environment);
    g_strfreev(state->environment);
    g_free(state);
    g_mutex_unlock(&lock);
}
