/* Stands in for the layers of a loader that has none. It is preloaded into every process, and does nothing until the
 * first of the calls in calls.def. If the loader has installed the layer by then, it only passes the calls on. */
#include "profile/opencl/events.h"
#include "profile/opencl/module/api.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the headers have names of their own */

typedef void *(*Dlsym)(void *library, const char *name);

static pthread_once_t once = PTHREAD_ONCE_INIT;
static cl_icd_dispatch loaders_calls;
static const cl_icd_dispatch *calls = &loaders_calls;

static Dlsym real_dlsym(void)
{
    /* The present version, then the first of x86-64, of 64-bit Arm and POWER, and of 32-bit Arm. */
    static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.4"};
    static _Atomic Dlsym found;
    for (size_t i = 0; !found && i < sizeof versions / sizeof *versions; i++)
        found = (Dlsym)dlvsym(RTLD_NEXT, "dlsym", versions[i]);
    return found;
}

typedef struct {
    int to_skip;
    char path[PATH_MAX];
} Walk;

static int take_library(struct dl_phdr_info *library, size_t size, void *data)
{
    (void)size;
    Walk *walk = data;
    if (walk->to_skip-- > 0)
        return false;
    snprintf(walk->path, sizeof walk->path, "%s", library->dlpi_name);
    return true;
}

static void *open_holder(const void *function)
{
    Dl_info holder;
    return function && dladdr(function, &holder) ? dlopen(holder.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

/* The first library with OpenCL's entry, or NULL. It may have any name, and need not be in the global scope. */
static void *find_loader(void)
{
    static const char entry[] = "clGetPlatformIDs";
    static void *_Atomic loader;
    if (!loader)
        loader = open_holder(real_dlsym()(RTLD_NEXT, entry));
    Walk walk;
    /* dlopen() may not be called during a walk. The first is the program itself. */
    for (int i = 1; !loader && (walk.to_skip = i, dl_iterate_phdr(take_library, &walk)); i++) {
        void *library = dlopen(walk.path, RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            loader = open_holder(real_dlsym()(library, entry));
            dlclose(library);
        }
    }
    return loader;
}

static pfn_clInitLayer load_layer(void)
{
    Dl_info self;
    const char *slash = dladdr(&once, &self) ? strrchr(self.dli_fname, '/') : NULL;
    if (!slash)
        return NULL;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s/" RL_OPENCL_LAYER_FILE, (int)(slash - self.dli_fname), self.dli_fname);
    void *layer = dlopen(path, RTLD_LAZY);
    return layer ? (pfn_clInitLayer)real_dlsym()(layer, "clInitLayer") : NULL;
}

/* Every hooked call needs a context, so the loader has already set up any layers of its own. */
static void start(void)
{
    void *loader = find_loader();
#define RL_USED(name) loaders_calls.name = loader ? (__typeof__(loaders_calls.name))real_dlsym()(loader, #name) : NULL;
#define RL_HOOKED(result, name, parameters, arguments) RL_USED(name)
#include "profile/opencl/module/calls.def"
    const pfn_clInitLayer install = loaders_calls.clSetMemObjectDestructorCallback ? load_layer() : NULL;
    cl_uint entries;
    if (install)
        install(RL_DISPATCH_ENTRIES, &loaders_calls, &entries, &calls);
}

#define RL_HOOKED(result, name, parameters, arguments) \
    RL_EXPORT result name parameters                   \
    {                                                  \
        pthread_once(&once, start);                    \
        return calls->name arguments;                  \
    }
#define RL_USED(name)
#include "profile/opencl/module/calls.def"

static void *find_wrapper(const char *name)
{
    static const struct {
        const char *name;
        void *wrapper;
    } wrappers[] = {
#define RL_HOOKED(result, name, parameters, arguments) {#name, (void *)(name)},
#define RL_USED(name)
#include "profile/opencl/module/calls.def"
    };
    for (size_t i = 0; i < sizeof wrappers / sizeof *wrappers; i++)
        if (strcmp(name, wrappers[i].name) == 0)
            return wrappers[i].wrapper;
    return NULL;
}

/* Whether `library` would give the loader's own function, and not a driver's of that name. */
static __attribute__((noinline)) bool is_loaders(void *library, const char *name)
{
    void *function = real_dlsym()(library, name), *loader = function ? find_loader() : NULL;
    return loader && function == real_dlsym()(loader, name);
}

/* For programs that open the loader at run time. The real dlsym() finds RTLD_NEXT and RTLD_DEFAULT from its return
 * address, so it must be reached by a tail call: meson.build has this file optimised in every build. */
RL_EXPORT void *dlsym(void *library, const char *name)
{
    const bool may_be_opencl = library != RTLD_NEXT && library != RTLD_DEFAULT && name[0] == 'c' && name[1] == 'l';
    void *wrapper = may_be_opencl ? find_wrapper(name) : NULL;
    if (wrapper && is_loaders(library, name))
        return wrapper;
    return real_dlsym()(library, name);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
