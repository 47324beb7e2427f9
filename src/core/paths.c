#include "core/paths.h"

#include "core/file.h"
#include "core/names.h"

struct RlListings {
    GMutex lock;
    GHashTable *names; /* a folder to a GPtrArray of its YAML files' names */
};

static struct RlListings *listings_new(void)
{
    struct RlListings *listings = g_new(struct RlListings, 1);
    g_mutex_init(&listings->lock);
    listings->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return listings;
}

static const GPtrArray *shipped_names(const RlPaths *paths, const char *folder)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&paths->listings->lock);
    GPtrArray *names = g_hash_table_lookup(paths->listings->names, folder);
    if (!names) {
        g_autofree char *path = rl_path_shipped(paths, folder);
        rl_file_add_yaml_names(path, names = g_ptr_array_new_with_free_func(g_free));
        g_hash_table_insert(paths->listings->names, g_strdup(folder), names);
    }
    return names;
}

static bool has_folder(const char *folder, const char *relative)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* The root of the build tree that holds `folder`, or NULL. An installed tree may itself lie inside a build tree. */
static char *find_build_root(const char *folder)
{
    if (has_folder(folder, "share/roofline/kinds"))
        return NULL;
    if (has_folder(folder, "source-models"))
        return g_strdup(folder);
    g_autofree char *parent = g_path_get_dirname(folder);
    return g_str_equal(parent, folder) ? NULL : find_build_root(parent);
}

RlPaths rl_paths_beside(const char *program)
{
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *prefix = g_path_get_dirname(folder);
    char *build_root = find_build_root(folder);
    return (RlPaths){
        .shipped = build_root ? g_build_filename(build_root, "source-models", NULL)
                              : g_build_filename(prefix, "share", "roofline", NULL),
        .modules = build_root ? build_root : g_build_filename(prefix, "lib", "roofline", NULL),
        .program = g_build_filename(build_root ? build_root : prefix, build_root ? "" : "bin", "roofline", NULL),
        .user = g_build_filename(g_get_user_data_dir(), "roofline", NULL),
        .in_build_tree = build_root != NULL,
        .listings = listings_new(),
    };
}

void rl_paths_clear(RlPaths *paths)
{
    g_free(paths->shipped);
    g_free(paths->modules);
    g_free(paths->program);
    g_free(paths->user);
    g_hash_table_unref(paths->listings->names);
    g_mutex_clear(&paths->listings->lock);
    g_free(paths->listings);
}

char *rl_path_shipped(const RlPaths *paths, const char *relative)
{
    return g_build_filename(paths->shipped, relative, NULL);
}

char *rl_path_module(const RlPaths *paths, const char *built_at)
{
    g_autofree char *name = g_path_get_basename(built_at);
    return g_build_filename(paths->modules, paths->in_build_tree ? built_at : name, NULL);
}

char *rl_path_user(const RlPaths *paths, const char *relative)
{
    return g_build_filename(paths->user, relative, NULL);
}

static char *find_yaml(const char *root, const char *folder, const GPtrArray *names, const char *name)
{
    for (guint i = 0; i < names->len; i++)
        if (rl_name_equal(names->pdata[i], name))
            return g_strconcat(root, "/", folder, "/", names->pdata[i], ".yaml", NULL);
    return NULL;
}

char *rl_path_find_yaml(const RlPaths *paths, const char *folder, const char *name)
{
    g_autofree char *users = rl_path_user(paths, folder);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    rl_file_add_yaml_names(users, names);
    char *path = find_yaml(paths->user, folder, names, name);
    return path ? path : find_yaml(paths->shipped, folder, shipped_names(paths, folder), name);
}

void rl_path_add_yaml_names(const RlPaths *paths, const char *folder, GPtrArray *names)
{
    const GPtrArray *shipped = shipped_names(paths, folder);
    for (guint i = 0; i < shipped->len; i++)
        g_ptr_array_add(names, g_strdup(shipped->pdata[i]));
    g_autofree char *users = rl_path_user(paths, folder);
    rl_file_add_yaml_names(users, names);
}
