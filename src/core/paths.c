#include "core/paths.h"

#include "core/file.h"
#include "core/names.h"

/* The build tree, if this program runs from it; NULL once it is installed. */
static const char *build_root;
static char *prefix;

static void locate_program(void)
{
    static gsize located;
    if (!g_once_init_enter(&located))
        return;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    char *folder = g_path_get_dirname(program ? program : ".");
    prefix = g_path_get_dirname(folder);
    while (!build_root && folder[1]) {
        g_autofree char *marker = g_build_filename(folder, "source-models", NULL);
        g_autofree char *installed = g_build_filename(folder, "share", "roofline", "kinds", NULL);
        if (g_file_test(installed, G_FILE_TEST_IS_DIR))
            break;
        if (g_file_test(marker, G_FILE_TEST_IS_DIR)) {
            build_root = g_intern_string(folder);
        } else {
            char *parent = g_path_get_dirname(folder);
            g_free(folder);
            folder = parent;
        }
    }
    g_free(folder);
    g_once_init_leave(&located, 1);
}

char *rl_path_shipped(const char *relative)
{
    locate_program();
    if (build_root)
        return g_build_filename(build_root, "source-models", relative, NULL);
    return g_build_filename(prefix, "share", "roofline", relative, NULL);
}

char *rl_path_module(const char *built_at)
{
    locate_program();
    if (build_root)
        return g_build_filename(build_root, built_at, NULL);
    g_autofree char *name = g_path_get_basename(built_at);
    return g_build_filename(prefix, "lib", "roofline", name, NULL);
}

char *rl_path_user(const char *relative)
{
    return g_build_filename(g_get_user_data_dir(), "roofline", relative, NULL);
}

char *rl_path_find_yaml(const char *folder, const char *name)
{
    for (int is_users = 0; is_users <= 1; is_users++) {
        g_autofree char *path = is_users ? rl_path_user(folder) : rl_path_shipped(folder);
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        rl_file_add_yaml_names(path, names);
        for (guint i = 0; i < names->len; i++)
            if (rl_name_equal(names->pdata[i], name))
                return g_strconcat(path, "/", names->pdata[i], ".yaml", NULL);
    }
    return NULL;
}

void rl_path_add_yaml_names(const char *folder, GPtrArray *names)
{
    g_autofree char *shipped = rl_path_shipped(folder);
    g_autofree char *users = rl_path_user(folder);
    rl_file_add_yaml_names(shipped, names);
    rl_file_add_yaml_names(users, names);
}
