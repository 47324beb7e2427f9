/* Enforces the layer table of docs/development.md. */
#include "tests/support/support.h"

/* A folder, and the beginnings of the includes that it may use. */
static const struct {
    const char *folder;
    const char *may_use;
} layers[] = {
    {"src/core", "core/ os/"},
    {"src/os", "os/ core/error.h"},
    {"src/device", "device/ core/"},
    {"src/workload", "workload/ device/ core/ os/file.h os/same_file.h"},
    {"models", "models/ workload/ device/ core/"},
    {"src/network", "network/ models/engine/ workload/ device/ core/ os/file.h"},
    {"kernels", "kernels/ core/ os/processor.h"},
    {"src/backend", "backend/ kernels/ core/ os/"},
    {"probes", "probes/ device/ kernels/ backend/backend.h core/ os/"},
    {"src/execute", "execute/ probes/sample.h models/engine/ workload/ device/ kernels/ backend/backend.h "
                    "backend/library.h backend/routines/ core/ os/"},
    {"src/trace", "trace/ workload/ device/ core/"},
    {"src/profile", "profile/ trace/ workload/ device/ core/ os/"},
    {"src/import", "import/ profile/cuda/counters. backend/cpu/architecture.h trace/ workload/ device/ core/ os/"},
    {"plots", "plots/ models/ workload/ device/ core/ os/"},
    {"src/report", "report/ execute/run.h probes/attached.h models/ workload/ device/ core/"},
    {"src/page", "page/ report/ plots/ models/ workload/ device/ core/"},
    {"src/api",
     "api/ page/ report/ plots/ import/ execute/ probes/ backend/backend.h backend/registry.h models/ workload/ "
     "device/ core/ os/"},
};

/* The lines under `folder` that match; grep's "no match" is no failure. */
static char *matching_lines(const char *pattern, const char *folder)
{
    g_autofree char *root = g_shell_quote(test_source("."));
    return test_output("cd %s && { grep -rnE --include='*.[ch]' '%s' %s || test $? = 1; }", root, pattern, folder);
}

static bool is_allowed(const char *header, const char *may_use)
{
    g_auto(GStrv) prefixes = g_strsplit(may_use, " ", -1);
    for (char **prefix = prefixes; *prefix; prefix++)
        if (g_str_has_prefix(header, *prefix))
            return true;
    return !strchr(header, '/'); /* generated beside the source */
}

static void test_includes(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *found = matching_lines("^#include \"", layers[i].folder);
        g_auto(GStrv) lines = g_strsplit(g_strchomp(found), "\n", -1);
        g_assert_nonnull(lines[0]);
        for (char **line = lines; *line; line++)
            if (!is_allowed(strchr(*line, '"') + 1, layers[i].may_use))
                g_test_fail_printf("%s may not use that layer", *line);
    }
}

/* So whatever a command does, a program can do through roofline.h. cli/output.h says why `profile` is apart. */
static void test_the_command_line_is_a_client(void)
{
    static const char *const may_use = "api/roofline.h cli/command.h cli/options.h cli/terminal.h core/error.h "
                                       "core/names.h os/";
    g_autofree char *found = matching_lines("^#include \"", "src/cli");
    assert_contains(found, "api/roofline.h");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(found), "\n", -1);
    for (char **line = lines; *line; line++)
        if (!is_allowed(*line, "src/cli/profile src/cli/output.") && !is_allowed(strchr(*line, '"') + 1, may_use))
            g_test_fail_printf("%s is not the library's API", *line);
}

static void test_only_the_command_line_prints(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *found = matching_lines(
            "(^|[^_a-z.>])(printf|puts|perror|exit|g_print|g_printerr)\\(|[(, ]std(out|err)[,)]", layers[i].folder);
        g_assert_cmpstr(found, ==, "");
    }
}

static void test_system_calls_stay_in_os(void)
{
    static const char *const system_specific =
        "^#\\s*include <(sys/.*|linux/.*|unistd|dirent|dlfcn|fcntl|glib-unix|glob|link|poll|pthread|sched|semaphore|"
        "signal|spawn|strings|termios|windows)\\.h>|\"/?(proc|sys)/|"
        "\\b(asprintf|clock_gettime|getline|memmem|memrchr|posix_memalign|qsort_r|realpath|strcasestr|strchrnul|"
        "strverscmp)\\(";
    /* The profilers are for Linux alone, and their modules run inside the user's process, without GLib. */
    static const char *const allowed = "src/os/ src/profile/";
    g_autofree char *found = matching_lines(system_specific, "src probes models kernels plots");
    assert_contains(found, "src/os/clock.c");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(found), "\n", -1);
    for (char **line = lines; *line; line++)
        if (!is_allowed(*line, allowed))
            g_test_fail_printf("%s belongs in src/os", *line);
}

static void test_probes_name_no_api(void)
{
    g_autofree char *found = matching_lines("ptx|PTX|cuda[A-Z_]|NVIDIA|sm_[0-9]|->entry|->ops", "probes src/execute");
    g_assert_cmpstr(found, ==, "");
}

static void test_the_engine_is_pure(void)
{
    g_autofree char *found = matching_lines("core/(file|paths).h|device/catalogue.h|fopen|getenv", "models");
    g_assert_cmpstr(found, ==, "");
}

static void test_the_program_needs_no_gpu_library(void)
{
    g_autofree char *needed = test_output("readelf -d \"$ROOFLINE\" | grep NEEDED");
    assert_contains(needed, "libyaml");
    g_assert_false(g_regex_match_simple("cuda|nvrtc|cupti|OpenCL|blas|fft|gomp", needed, 0, 0));
}

/* A newer C library binds every use of a function to its newest version. RHEL 9 has glibc 2.34. */
static void test_the_program_needs_no_recent_maths(void)
{
    g_autofree char *symbols = test_output("readelf -W --dyn-syms \"$ROOFLINE\"");
    assert_contains(symbols, " pow");
    g_assert_false(g_regex_match_simple(" hypotf?@", symbols, 0, 0));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/layers/includes", test_includes);
    g_test_add_func("/layers/the-command-line-is-a-client", test_the_command_line_is_a_client);
    g_test_add_func("/layers/only-the-command-line-prints", test_only_the_command_line_prints);
    g_test_add_func("/layers/system-calls-stay-in-os", test_system_calls_stay_in_os);
    g_test_add_func("/layers/probes-name-no-api", test_probes_name_no_api);
    g_test_add_func("/layers/the-engine-is-pure", test_the_engine_is_pure);
    g_test_add_func("/layers/the-program-needs-no-gpu-library", test_the_program_needs_no_gpu_library);
    g_test_add_func("/layers/the-program-needs-no-recent-maths", test_the_program_needs_no_recent_maths);
    return g_test_run();
}
