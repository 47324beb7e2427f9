#include "core/context.h"

G_GNUC_PRINTF(3, 0)
static void tell(void (*listener)(void *, const char *), void *data, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    if (listener)
        listener(data, message);
}

void rl_context_warn(const RlContext *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(context->observer.warn, context->observer.data, format, arguments);
    va_end(arguments);
}

void rl_context_note(const RlContext *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(context->observer.note, context->observer.data, format, arguments);
    va_end(arguments);
}

void rl_context_progress(const RlContext *context, const char *subject, const char *step, int done, int total)
{
    if (context->observer.progress)
        context->observer.progress(context->observer.data, subject, step, done, total);
}

bool rl_context_go_on(const RlContext *context, GError **error)
{
    return !context->observer.should_stop || !context->observer.should_stop(context->observer.data) ||
           rl_fail(error, RL_ERROR_STOPPED, "stopped");
}
