#include "tests/support/support.h"

#include "api/context.h"
#include "os/program.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *scratch;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void test_init(int *argc, char ***argv)
{
    scratch = g_dir_make_tmp("roofline-test-XXXXXX", NULL);
    g_assert_nonnull(scratch);
    atexit(remove_scratch);
    g_setenv("XDG_DATA_HOME", scratch, TRUE);
    g_setenv("XDG_CACHE_HOME", scratch, TRUE);
    g_autofree char *folder = g_path_get_dirname(g_getenv("ROOFLINE") ? g_getenv("ROOFLINE") : ".");
    g_autofree char *path = g_strconcat(folder, G_SEARCHPATH_SEPARATOR_S, g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_test_init(argc, argv, NULL);
    g_assert_cmpint(chdir(scratch), ==, 0);
}

const RlContext *test_context(void)
{
    static RlContext *context;
    if (!context) {
        g_autofree char *program = rl_os_program_path(g_get_prgname());
        context = rl_context_new(program, (RlObserver){0});
    }
    return context;
}

void test_write(const char *name, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(name);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0777), ==, 0);
    g_assert_true(g_file_set_contents(name, text, -1, NULL));
}

const char *test_source(const char *relative)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", relative, NULL);
    return g_intern_string(path);
}

bool test_skip_without(const char *programs)
{
    g_auto(GStrv) names = g_strsplit(programs, " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_find_program_in_path(*name);
        if (!path) {
            g_autofree char *reason = g_strdup_printf("%s is not installed", *name);
            g_test_skip(reason);
            return true;
        }
    }
    return false;
}

bool test_skip_without_memory_caps(void)
{
#ifdef __SANITIZE_ADDRESS__
    g_test_skip("AddressSanitizer reserves too much address space");
    return true;
#else
    return false;
#endif
}

json_t *test_at(json_t *root, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    json_t *value = root;
    for (char **part = parts; *part; part++)
        value = json_is_array(value) ? json_array_get(value, strtoul(*part, NULL, 10)) : json_object_get(value, *part);
    if (!value)
        g_error("no %s in %s", path, json_dumps(root, 0));
    return value;
}

double test_number(json_t *root, const char *path)
{
    g_assert_true(json_is_number(test_at(root, path)));
    return json_number_value(test_at(root, path));
}

const char *test_text(json_t *root, const char *path)
{
    g_assert_true(json_is_string(test_at(root, path)));
    return json_string_value(test_at(root, path));
}

void test_assert_contains(const char *text, const char *part, const char *place)
{
    if (!text || !strstr(text, part))
        g_error("%s: '%s' is not in: %s", place, part, text ? text : "(null)");
}

void test_assert_between(double value, double low, double high, const char *place)
{
    if (!(value >= low && value <= high))
        g_error("%s is %.12g, not from %.12g to %.12g", place, value, low, high);
}

void test_assert_near(double value, double expected, double tolerance, const char *place)
{
    test_assert_between(value, expected - fabs(expected) * tolerance, expected + fabs(expected) * tolerance, place);
}
