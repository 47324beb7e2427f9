#include "workload/kinds.h"

#include "core/names.h"
#include "workload/kind_file.h"

struct RlKinds {
    const RlKind *const *built_in;
    GMutex lock;
    GPtrArray *file_names; /* ends in NULL; listed on first use */
    GPtrArray *files;      /* RlKindFile for each name, or NULL until it is used */
};

RlKinds *rl_kinds_new(const RlKind *const *built_in)
{
    RlKinds *kinds = g_new(RlKinds, 1);
    *kinds = (RlKinds){.built_in = built_in,
                       .file_names = g_ptr_array_new_with_free_func(g_free),
                       .files = g_ptr_array_new_with_free_func((GDestroyNotify)rl_kind_file_free)};
    g_mutex_init(&kinds->lock);
    return kinds;
}

void rl_kinds_free(RlKinds *kinds)
{
    g_ptr_array_unref(kinds->files);
    g_ptr_array_unref(kinds->file_names);
    g_mutex_clear(&kinds->lock);
    g_free(kinds);
}

static const RlKind *find_built_in(const RlKinds *kinds, const char *name)
{
    const RlKind *const *kind = kinds->built_in;
    while (*kind && !rl_name_equal((*kind)->name, name))
        kind++;
    return *kind;
}

bool rl_kind_name_is_reserved(const char *name)
{
    static const char *const reserved[] = {"kernel", "matmul", "fft",   "upload",  "download",
                                           "alloc",  "free",   "group", "fastest", NULL};
    return rl_name_find(name, reserved) >= 0;
}

static RlKindFile *load_file(const RlContext *context, const char *name, GError **error)
{
    g_autofree char *path = rl_path_find_yaml(&context->paths, "kinds", name);
    g_autofree char *users = rl_path_user(&context->paths, "kinds");
    RlKindFile *file = path ? rl_kind_file_load(context, path, find_built_in(context->kinds, "kernel"), error) : NULL;
    if (file)
        file->kind.is_users = g_str_has_prefix(path, users);
    return file;
}

const RlKind *rl_kind_find(const RlContext *context, const char *name, GError **error)
{
    RlKinds *kinds = context->kinds;
    if (rl_kind_name_is_reserved(name))
        return find_built_in(kinds, name);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&kinds->lock);
    if (kinds->file_names->len == 0) {
        rl_path_add_yaml_names(&context->paths, "kinds", kinds->file_names);
        g_ptr_array_set_size(kinds->files, (int)kinds->file_names->len);
        g_ptr_array_add(kinds->file_names, NULL);
    }
    int index = rl_name_find(name, (const char *const *)kinds->file_names->pdata);
    if (index < 0)
        return find_built_in(kinds, name);
    if (!kinds->files->pdata[index])
        kinds->files->pdata[index] = load_file(context->owner, name, error);
    const RlKindFile *file = kinds->files->pdata[index];
    return file ? &file->kind : NULL;
}

GPtrArray *rl_kind_names(const RlContext *context)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const RlKind *const *kind = context->kinds->built_in; *kind; kind++)
        g_ptr_array_add(names, g_strdup((*kind)->name));
    rl_path_add_yaml_names(&context->paths, "kinds", names);
    return names;
}
