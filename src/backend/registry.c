/* From an attached id to its back end, loading that module and no other. */
#include "backend/registry.h"

#include "backend/entries.h" /* written by meson.build */
#include "backend/loader.h"
#include "core/names.h"
#include "os/clock.h"
#include "os/process_state.h"

#define DECLARE(name) extern const RlBackendEntry rl_backend_##name;
RL_FOR_EACH_BACKEND(DECLARE)

struct RlBackends {
    GPtrArray *entries; /* RlBackendEntry */
    GArray *names;      /* in the same order, then NULL */
};

RlBackends *rl_backends_new(void)
{
    RlBackends *backends = g_new(RlBackends, 1);
    *backends = (RlBackends){g_ptr_array_new(), g_array_new(TRUE, FALSE, sizeof(const char *))};
#define REGISTER(name) rl_backends_register(backends, &rl_backend_##name);
    RL_FOR_EACH_BACKEND(REGISTER)
    return backends;
}

void rl_backends_free(RlBackends *backends)
{
    g_ptr_array_unref(backends->entries);
    g_array_unref(backends->names);
    g_free(backends);
}

void rl_backends_register(RlBackends *backends, const RlBackendEntry *entry)
{
    g_ptr_array_add(backends->entries, (void *)entry);
    g_array_append_val(backends->names, entry->name);
}

const char *const *rl_backend_names(const RlContext *context)
{
    return &g_array_index(context->backends->names, const char *, 0);
}

char *rl_backend_id_forms(const RlContext *context)
{
    const GPtrArray *entries = context->backends->entries;
    GString *forms = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        const RlBackendEntry *entry = entries->pdata[i];
        const char *separator = i + 1 < entries->len ? ", " : " or ";
        g_string_append_printf(forms, "%s%s%s", i ? separator : "", entry->name, entry->has_one_device ? "" : ":N");
    }
    return g_string_free(forms, FALSE);
}

static const RlBackendEntry *find_entry(const RlContext *context, const char *name, GError **error)
{
    int index = rl_name_choose("back end", name, rl_backend_names(context), RL_ERROR_INPUT, error);
    return index < 0 ? NULL : context->backends->entries->pdata[index];
}

/* Appends the back end's devices, and returns its operations. */
static const RlBackendOps *load_and_list(const RlContext *context, const RlBackendEntry *entry, GArray *infos,
                                         GError **error)
{
    /* A module's driver starts here. */
    RlProcessState *before = entry->ops ? NULL : rl_os_process_state_save();
    const RlBackendOps *ops =
        entry->ops ? entry->ops
                   : rl_loader_find_ops(context, &entry->module, "rl_backend_ops", RL_BACKEND_VERSION, false, error);
    guint first = infos->len;
    bool is_listed = ops && ops->list(infos, error);
    g_clear_pointer(&before, rl_os_process_state_restore);
    for (guint i = first; ops && i < infos->len; i++)
        g_array_index(infos, RlBackendInfo, i).capabilities |= ops->capabilities;
    return is_listed ? ops : NULL;
}

bool rl_backend_list(const RlContext *context, const char *name, GArray *infos, GError **error)
{
    const RlBackendEntry *entry = find_entry(context, name, error);
    return entry && load_and_list(context, entry, infos, error);
}

static const RlBackendOps *describe(const RlContext *context, const RlBackendEntry *entry, int index,
                                    RlBackendInfo *info, GError **error)
{
    g_autoptr(GArray) infos = g_array_new(FALSE, TRUE, sizeof(RlBackendInfo));
    const RlBackendOps *ops = load_and_list(context, entry, infos, error);
    if (!ops)
        return NULL;
    if ((guint)index < infos->len) {
        *info = g_array_index(infos, RlBackendInfo, index);
        return ops;
    }
    g_autoptr(GString) attached = g_string_new(NULL);
    for (guint i = 0; i < infos->len; i++) {
        const RlBackendInfo *other = &g_array_index(infos, RlBackendInfo, i);
        g_string_append_printf(attached, "%s%s (%s)", i ? ", " : "", other->id, other->name);
    }
    rl_fail(error, RL_ERROR_INPUT, "there is no %s:%d; attached: %s", entry->name, index, attached->str);
    return NULL;
}

static const RlBackendEntry *parse_id(const RlContext *context, const char *id, int *index, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(id, ":", 2);
    guint64 number = 0;
    if (!parts[0] || (parts[1] && !g_ascii_string_to_unsigned(parts[1], 10, 0, G_MAXINT, &number, NULL))) {
        g_autofree char *forms = rl_backend_id_forms(context);
        rl_fail(error, RL_ERROR_INPUT, "'%s' is no attached device; expected %s", id, forms);
        return NULL;
    }
    *index = (int)number;
    return find_entry(context, parts[0], error);
}

bool rl_backend_describe(const RlContext *context, const char *id, RlBackendInfo *info, GError **error)
{
    int index = 0;
    const RlBackendEntry *entry = parse_id(context, id, &index, error);
    return entry && describe(context, entry, index, info, error);
}

RlBackend *rl_backend_open_entry(const RlContext *context, const RlBackendEntry *entry, int index, GError **error)
{
    RlBackendInfo info;
    const RlBackendOps *ops = describe(context, entry, index, &info, error);
    if (!ops)
        return NULL;
    double start = rl_os_now();
    RlBackend *backend = ops->open(index, &info, error);
    if (backend)
        *backend = (RlBackend){context, entry, ops, info, rl_os_now() - start};
    return backend;
}

RlBackend *rl_backend_open(const RlContext *context, const char *id, GError **error)
{
    int index = 0;
    const RlBackendEntry *entry = parse_id(context, id, &index, error);
    return entry ? rl_backend_open_entry(context, entry, index, error) : NULL;
}
