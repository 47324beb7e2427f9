#include "profile/environment.h"

#include <stdbool.h>
#include <string.h>

static GStrv append_once(GStrv environment, const char *name, const char *item)
{
    const char *list = g_environ_getenv(environment, name);
    if (list && strstr(list, item))
        return environment;
    g_autofree char *longer = list && *list ? g_strjoin(":", list, item, NULL) : g_strdup(item);
    return g_environ_setenv(environment, name, longer, true);
}

GStrv rl_environment_preload(GStrv environment, const char *library)
{
    if (strpbrk(library, " :"))
        return environment;
    /* A program built with AddressSanitizer would refuse to start behind another library. */
    environment = append_once(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return append_once(environment, "LD_PRELOAD", library);
}
