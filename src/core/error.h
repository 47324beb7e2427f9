/* Every fallible function returns false or NULL and sets a GError of this one domain. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define RL_ERROR (rl_error_quark())
GQuark rl_error_quark(void);

typedef enum {
    RL_ERROR_USAGE,       /* the command line is wrong: exit 2 */
    RL_ERROR_INPUT,       /* a file, a name or a value is wrong, or past a limit */
    RL_ERROR_UNSUPPORTED, /* the device or the machine cannot do it */
    RL_ERROR_FAILED,      /* a driver, a library or the system failed */
    RL_ERROR_STOPPED,     /* the client asked for that */
} RlErrorCode;

/* Sets `error` and returns false. A message says what was expected or how to mend it, with no final full stop. */
bool rl_fail(GError **error, RlErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
