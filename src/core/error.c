#include "core/error.h"

GQuark rl_error_quark(void)
{
    return g_quark_from_static_string("roofline");
}

bool rl_fail(GError **error, RlErrorCode code, const char *format, ...)
{
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(RL_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}
