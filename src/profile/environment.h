/* The profiled program's environment. */
#pragma once

#include <glib.h>

/* Takes it, and returns it with a library preloaded after any others. A path that LD_PRELOAD cannot hold, one with a
 * space or a colon, is left out. */
GStrv rl_environment_preload(GStrv environment, const char *library);
