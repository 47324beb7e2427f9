#include "os/process_state.h"

#include <glib.h>
#include <signal.h>
#include <string.h>

#ifdef G_OS_WIN32
/* A console's handlers are a chain that cannot be read. */
typedef char Handlers;
static void save_handlers(G_GNUC_UNUSED Handlers *handlers)
{
}
static void restore_handlers(G_GNUC_UNUSED const Handlers *before)
{
}
#else
typedef struct {
    struct sigaction actions[NSIG];
} Handlers;

static void save_handlers(Handlers *handlers)
{
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &handlers->actions[number]);
}

static void restore_handlers(const Handlers *before)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction now;
        if (sigaction(number, NULL, &now) == 0 && now.sa_handler != before->actions[number].sa_handler)
            sigaction(number, &before->actions[number], NULL);
    }
}
#endif

struct RlProcessState {
    Handlers handlers;
    GStrv environment;
};

static GMutex lock;

RlProcessState *rl_os_process_state_save(void)
{
    g_mutex_lock(&lock);
    RlProcessState *state = g_new0(RlProcessState, 1);
    save_handlers(&state->handlers);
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
    restore_handlers(&state->handlers);
    restore_environment(state->environment);
    g_strfreev(state->environment);
    g_free(state);
    g_mutex_unlock(&lock);
}
