#include "kernels/kernel.h"

#include "constants.h.h"
#include "prelude.cl.h"
#include "words.h.h"

#include <string.h>

int rl_kernel_define(const RlKernelSpec *spec, const char *name)
{
    for (size_t i = 0; i < RL_MAX_DEFINES && spec->defines[i].name; i++)
        if (strcmp(spec->defines[i].name, name) == 0)
            return spec->defines[i].value;
    return 0;
}

char *rl_kernel_text(const RlKernelSpec *spec)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < RL_MAX_DEFINES && spec->defines[i].name; i++)
        g_string_append_printf(text, "#define %s %d\n", spec->defines[i].name, spec->defines[i].value);
    g_string_append_printf(text, "%s%s%s#line 1\n%s", prelude_cl, constants_h, words_h, spec->source);
    return g_string_free(text, FALSE);
}
