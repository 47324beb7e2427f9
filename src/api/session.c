#include "api/session.h"

#include "api/context.h"
#include "core/inputs.h"
#include "os/program.h"

enum {
    POLL_MICROSECONDS = 50000
};

struct RooflineContext {
    RlContext *inside;
};

struct RooflineError {
    RooflineErrorCode code;
    char *message;
};

#define SAME_CODE(name) ((int)RL_ERROR_##name == (int)ROOFLINE_ERROR_##name)
G_STATIC_ASSERT(SAME_CODE(USAGE) && SAME_CODE(INPUT) && SAME_CODE(UNSUPPORTED) && SAME_CODE(FAILED) &&
                SAME_CODE(STOPPED));

const char *roofline_version(void)
{
    return RL_VERSION;
}

RooflineErrorCode roofline_error_code(const RooflineError *error)
{
    return error->code;
}

const char *roofline_error_message(const RooflineError *error)
{
    return error->message;
}

void roofline_error_free(RooflineError *error)
{
    if (error)
        g_free(error->message);
    g_free(error);
}

RooflineContext *roofline_context_new(void)
{
    RlThreadState *host_state = rl_os_thread_state_reset();
    g_autofree char *place = rl_os_own_file();
    const RooflineContext context = {rl_context_new(place, (RlObserver){0})};
    rl_os_thread_state_restore(host_state);
    return g_memdup2(&context, sizeof context);
}

void roofline_context_free(RooflineContext *context)
{
    if (context)
        rl_context_free(context->inside);
    g_free(context);
}

/* Once a call is stopped, all else that goes wrong follows from that. */
static void warn(void *data, const char *message)
{
    RlSession *session = data;
    if (session->callbacks.warn && !g_atomic_int_get(&session->is_stopped))
        RL_CALL_BACK(session, session->callbacks.warn(session->callbacks.warn_data, message));
}

static void note(void *data, const char *message)
{
    RlSession *session = data;
    if (session->callbacks.note)
        RL_CALL_BACK(session, session->callbacks.note(session->callbacks.note_data, message));
}

static void progress(void *data, const char *subject, const char *step, int done, int total)
{
    RlSession *session = data;
    if (session->callbacks.progress)
        RL_CALL_BACK(session,
                     session->callbacks.progress(session->callbacks.progress_data, subject, step, done, total));
}

static bool should_stop(void *data)
{
    RlSession *session = data;
    if (!g_atomic_int_get(&session->is_stopped) && g_thread_self() == session->thread &&
        g_get_monotonic_time() >= session->next_poll) {
        RL_CALL_BACK(session, g_atomic_int_set(&session->is_stopped,
                                               session->callbacks.should_stop(session->callbacks.stop_data)));
        session->next_poll = g_get_monotonic_time() + POLL_MICROSECONDS;
    }
    return g_atomic_int_get(&session->is_stopped);
}

void rl_session_init(RlSession *session, const RooflineContext *context, RlCallbacks callbacks)
{
    *session = (RlSession){.context = *context->inside, .callbacks = callbacks};
    session->context.inputs = rl_inputs_new();
    session->context.observer = (RlObserver){
        .warn = warn,
        .note = note,
        .progress = progress,
        .should_stop = callbacks.should_stop ? should_stop : NULL,
        .data = session,
    };
    g_mutex_init(&session->lock);
}

void rl_session_clear(RlSession *session)
{
    rl_inputs_free(session->context.inputs);
    g_mutex_clear(&session->lock);
}

void rl_session_enter(RlSession *session)
{
    g_mutex_lock(&session->lock);
    session->thread = g_thread_self();
    session->host_state = rl_os_thread_state_reset();
    session->next_poll = g_get_monotonic_time() + POLL_MICROSECONDS;
    session->is_stopped = false;
}

bool rl_session_leave(RlSession *session, GError *failure, RooflineError **error)
{
    if (session->is_stopped) {
        g_clear_error(&failure);
        rl_context_go_on(&session->context, &failure);
    }
    rl_os_thread_state_restore(session->host_state);
    g_mutex_unlock(&session->lock);
    if (!failure)
        return true;
    const RooflineErrorCode code =
        failure->domain == RL_ERROR ? (RooflineErrorCode)failure->code : ROOFLINE_ERROR_FAILED;
    if (error)
        *error = g_memdup2(&(RooflineError){code, g_strdup(failure->message)}, sizeof **error);
    g_error_free(failure);
    return false;
}
