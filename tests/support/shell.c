/* Running commands, which takes a POSIX shell. */
#include "os/program.h"
#include "tests/support/support.h"

#include <sys/wait.h>

void test_run_clear(TestRun *run)
{
    g_free(run->out);
    g_free(run->err);
}

G_GNUC_PRINTF(2, 0) static TestRun run_shell(bool must_succeed, const char *format, va_list arguments)
{
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    const char *argv[] = {"/bin/sh", "-c", command, NULL};
    TestRun run = {0};
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, &run.out, &run.err, &status, NULL));
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (must_succeed && run.status != 0)
        g_error("`%s` exited with %d: %s", command, run.status, run.err);
    return run;
}

TestRun test_run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    TestRun run = run_shell(false, format, arguments);
    va_end(arguments);
    return run;
}

char *test_output(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_auto(TestRun) run = run_shell(true, format, arguments);
    va_end(arguments);
    return g_steal_pointer(&run.out);
}

char *test_output_without_library_paths(const char *path)
{
    g_autofree char *program = rl_os_program_path(g_get_prgname());
    g_autofree char *quoted = g_shell_quote(program);
    return test_output("unset LD_LIBRARY_PATH; $(readelf -l %s | sed -n 's/.*interpreter: \\(.*\\)]/\\1/p') "
                       "--inhibit-cache %s -p %s",
                       quoted, quoted, path);
}

json_t *test_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_auto(TestRun) run = run_shell(true, format, arguments);
    va_end(arguments);
    json_error_t error;
    json_t *root = json_loads(run.out, 0, &error);
    if (!root)
        g_error("not JSON (%s): %s", error.text, run.out);
    return root;
}

bool test_run_under_oclgrind(const char *options, const char *path, TestRun *run)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    if (test_skip_without("oclgrind"))
        return false;
    /* It preloads its library, which the address sanitizer must be told to put up with. */
    *run = test_run("ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 oclgrind --data-races %s '%s' -p %s", options,
                    self, path);
    return true;
}
