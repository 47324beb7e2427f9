#include "profile/demangle.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdlib.h>

typedef char *Demangler(const char *name, char *buffer, size_t *length, int *status);

/* Loaded on first use, so that no other command pays for it. */
static void *load_demangler(void *unused)
{
    (void)unused;
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
    return library ? dlsym(library, "__cxa_demangle") : NULL;
}

char *rl_demangle(const char *name)
{
    static GOnce once = G_ONCE_INIT;
    Demangler *demangle = g_str_has_prefix(name, "_Z") ? (Demangler *)g_once(&once, load_demangler, NULL) : NULL;
    char *plain = demangle ? demangle(name, NULL, NULL, NULL) : NULL;
    char *valid = g_utf8_make_valid(plain ? plain : *name ? name : "kernel", -1);
    free(plain);
    return valid;
}
