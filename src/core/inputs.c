#include "core/inputs.h"

#include "os/same_file.h"
#include "os/stream.h"

struct RlInputs {
    GMutex lock;
    GHashTable *paths;
};

RlInputs *rl_inputs_new(void)
{
    RlInputs *inputs = g_new(RlInputs, 1);
    g_mutex_init(&inputs->lock);
    inputs->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return inputs;
}

void rl_inputs_free(RlInputs *inputs)
{
    g_hash_table_unref(inputs->paths);
    g_mutex_clear(&inputs->lock);
    g_free(inputs);
}

void rl_inputs_add(const RlContext *context, const char *path)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&context->inputs->lock);
    const char *name = g_str_equal(path, "-") ? RL_OS_STANDARD_INPUT : path;
    if (!g_hash_table_contains(context->inputs->paths, name))
        g_hash_table_add(context->inputs->paths, g_strdup(name));
}

static gboolean is_same_file(void *input, G_GNUC_UNUSED void *value, void *path)
{
    return rl_os_is_same_file(path, input);
}

static const char *find(RlInputs *inputs, const char *path)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&inputs->lock);
    return g_hash_table_find(inputs->paths, is_same_file, (char *)path);
}

/* The owner's are the files that its caches have read. */
const char *rl_inputs_find(const RlContext *context, const char *path)
{
    const char *found = find(context->inputs, path);
    return found || context->owner == context ? found : find(context->owner->inputs, path);
}
