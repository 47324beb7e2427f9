/* The profiled program's environment. */
#pragma once

#include <glib.h>

/* Takes it, and returns it with a library preloaded after any others. The library's folder may have spaces and colons
 * in its path. */
GStrv rl_environment_preload(GStrv environment, const char *library);
