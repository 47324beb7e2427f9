/* The entries that the ICD loader calls, or preload.c in its place. */
#include "profile/opencl/module/layer.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

cl_icd_dispatch rl_next;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the headers have names of their own */

RL_EXPORT cl_int clGetLayerInfo(cl_layer_info property, size_t size, void *value, size_t *size_out)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (property != CL_LAYER_API_VERSION || (value && size < sizeof version))
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, &version, sizeof version);
    if (size_out)
        *size_out = sizeof version;
    return CL_SUCCESS;
}

/* Events are still read at exit, when the program may have closed the loader. */
static void keep_loader(void)
{
    Dl_info loader;
    if (dladdr((void *)rl_next.clGetEventInfo, &loader))
        dlopen(loader.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* Only the first call succeeds, so nothing is recorded twice. */
RL_EXPORT cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *next, cl_uint *entries_out,
                             const cl_icd_dispatch **table_out)
{
    static atomic_flag is_installed = ATOMIC_FLAG_INIT;
    static cl_icd_dispatch table;
    if (!next || !entries_out || !table_out || atomic_flag_test_and_set(&is_installed))
        return CL_INVALID_VALUE;
    *entries_out = MIN(entries, (cl_uint)RL_DISPATCH_ENTRIES);
    memcpy(&rl_next, next, *entries_out * sizeof(void *));
    keep_loader();
    table = rl_next;
#define RL_HOOKED(result, name, parameters, arguments) table.name = rl_next.name ? rl_##name : NULL;
#define RL_USED(name)
#include "profile/opencl/module/calls.def"
    *table_out = &table;
    return CL_SUCCESS;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
