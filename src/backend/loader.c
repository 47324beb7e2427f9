#include "backend/loader.h"

#include "os/module.h"

const void *rl_loader_find_ops(const RlContext *context, const RlModuleEntry *module, const char *symbol, int version,
                               bool binds_lazily, GError **error)
{
    g_autofree char *built_at = g_strdup_printf("src/backend/" RL_MODULE_PREFIX "%s." RL_MODULE_SUFFIX, module->file);
    g_autofree char *path = rl_path_module(&context->paths, built_at);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
#ifdef RL_IS_BUILT_ELSEWHERE
        rl_fail(error, RL_ERROR_UNSUPPORTED, "this build has no %s%s%s", module->title, module->instead ? "; " : "",
                module->instead ? module->instead : "");
#else
        rl_fail(error, RL_ERROR_UNSUPPORTED, "this build has no %s; %s and build again", module->title,
                module->to_build);
#endif
        return NULL;
    }
    g_autoptr(GError) failure = NULL;
    GModule *loaded = rl_os_module_load(path, binds_lazily ? G_MODULE_BIND_LAZY : 0, &failure);
    if (!loaded) {
        rl_fail(error, RL_ERROR_UNSUPPORTED, "%s does not load (%s); %s", module->title, failure->message,
                module->to_load);
        return NULL;
    }
    const int *table = rl_os_module_symbol(loaded, symbol);
    if (table && *table == version)
        return table;
    /* A module without the symbol counts as version 0. */
    rl_fail(error, RL_ERROR_UNSUPPORTED,
            "%s has interface version %d, and this program needs version %d; install both from the same build", path,
            table ? *table : 0, version);
    return NULL;
}
