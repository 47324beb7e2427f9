#include "profile/cpu/names.h"

#include <glib.h>
#include <string.h>

#define FORTRAN_MODULE "_MOD_"
#define ANONYMOUS "(anonymous namespace)::"

#define LAMBDA "::{lambda("

/* A lambda is named after the function that holds it: "f(int)::{lambda()#1}::operator()() const" becomes "f(int)". */
static void cut_lambda(char *text)
{
    int depth = 0;
    for (char *at = text; *at; at++) {
        if (depth == 0 && at > text && g_str_has_prefix(at, LAMBDA)) {
            *at = '\0';
            return;
        }
        depth += (strchr("<(", *at) != NULL) - (strchr(">)", *at) != NULL);
    }
}

/* Cuts "void scope::name<int>(int) const" down to "scope::name<int>". */
static char *drop_signature(const char *text)
{
    const char *start = text, *end = strrchr(text, ')');
    for (int depth = 0; end && end > text && (depth += (*end == ')') - (*end == '(')) > 0;)
        end--;
    end = end && end > text ? end : strchr(text, '\0');
    int depth = 0;
    for (const char *at = text; at < end && !g_str_has_prefix(at, "operator"); at++) {
        depth += (strchr("<({", *at) != NULL) - (strchr(">)}", *at) != NULL);
        start = *at == ' ' && depth == 0 ? at + 1 : start;
    }
    GString *name = g_string_new_len(start, end - start);
    g_string_replace(name, ANONYMOUS, "", 0);
    return g_string_free(name, false);
}

char *rl_cpu_function_name(RlDemangler *demangler, const char *symbol, bool is_fortran)
{
    g_autofree char *bare = g_strndup(symbol, *symbol ? 1 + strcspn(symbol + 1, ".@") : 0);
    g_autofree char *plain = rl_demangle(demangler, bare);
    if (g_str_has_prefix(bare, "_Z")) {
        cut_lambda(plain);
        return drop_signature(plain);
    }
    const char *within = g_str_has_prefix(plain, "__") ? strstr(plain + 2, FORTRAN_MODULE) : NULL;
    if (within)
        return g_strdup_printf("%.*s::%s", (int)(within - plain - 2), plain + 2, within + strlen(FORTRAN_MODULE));
    if (g_str_equal(plain, "MAIN__"))
        return g_strdup("MAIN");
    return g_strndup(plain, strlen(plain) - (is_fortran && strlen(plain) > 1 && g_str_has_suffix(plain, "_")));
}

static bool matches_any(const char *text, const char *const *patterns)
{
    for (; text && *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, text))
            return true;
    return false;
}

bool rl_cpu_function_waits(const char *binary, const char *name)
{
    /* Distributions strip these, and nearly all of their time is waiting. */
    static const char *const runtimes[] = {"libgomp*",     "libomp.so*", "libomp-*",   "libiomp5*", "libnvomp*",
                                           "libopen-pal*", "mca_btl_*",  "libuct.so*", NULL};
    static const char *const functions[] = {"sched_yield",         "gomp_*barrier*",       "__kmp_*wait*",
                                            "__kmp_*barrier*",     "opal_progress",        "ompi_request_*wait*",
                                            "blas_thread_server",  "exec_blas_async_wait", "MPI*_*rogress*",
                                            "ucp_worker_progress", "pthread_spin_lock",    NULL};
    /* OpenBLAS's threads spin in this for each other's panels. */
    const bool is_blas = strstr(binary, "openblas") && g_strcmp0(name, "inner_thread") == 0;
    return is_blas || matches_any(binary, runtimes) || matches_any(name, functions);
}

bool rl_cpu_binary_is_library(const char *binary)
{
    return matches_any(binary, (const char *const[]){"*.so", "*.so.*", NULL});
}

bool rl_cpu_binary_is_c_library(const char *binary)
{
    return matches_any(binary, (const char *const[]){"libc.so*", "libm.so*", "libmvec.so*", "ld-linux*", NULL});
}
