#include "tests/profile/played.h"

#include <signal.h>

static void passes_streams_and_status_through(void)
{
    g_auto(TestRun) run =
        test_run("echo in | roofline profile sh -c 'cat; echo \"$0 $1\"; echo err >&2; exit 7' -o --quiet");
    g_assert_cmpint(run.status, ==, 7);
    g_assert_cmpstr(run.out, ==, "in\n-o --quiet\n");
    assert_contains(run.err, "err\n");
    assert_contains(run.err, "did not use CUDA");
    g_assert_false(g_file_test("profile.yaml", G_FILE_TEST_EXISTS));
}

static void passes_signals_through(void)
{
    g_auto(TestRun) run = test_run(
        "mkfifo ready; roofline profile -- sh -c 'trap \"exit 9\" USR1; echo >ready; while :; do sleep 0.01; done' &"
        "read line <ready; kill -USR1 $!; wait $!");
    g_assert_cmpint(run.status, ==, 9);
}

static void refuses_before_running(void)
{
    const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {
        {"", "name the program", 2},
        {"--trace touch ran", "--trace", 2},
        {"-o - touch ran", "standard output is the program's", 2},
        {"-o absent/a.yaml touch ran", "cannot write absent/a.yaml", 1},
        {"-o . touch ran", "is a folder", 2},
        {"--events absent/a touch ran", "cannot write absent/a", 1},
        {"./absent", "cannot run ./absent", 127},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestRun) run = test_run("roofline profile %s", cases[i].arguments);
        assert_contains(run.err, cases[i].message);
        g_assert_cmpint(run.status, ==, cases[i].status);
        g_assert_false(g_file_test("ran", G_FILE_TEST_EXISTS));
    }
}

static void reports_as_analyze_does(void)
{
    g_auto(TestRun) run = test_run("roofline profile -o known.yaml -- \"$PLAYER\" \"$TRACES/known.events\"");
    g_assert_cmpint(run.status, ==, 0);
    g_assert_cmpstr(run.out, ==, "");
    g_autofree char *here = test_output("roofline analyze known.yaml");
    const char *const parts[] = {"of roof",
                                 "to save",
                                 "triad<double>",
                                 "tensor.bf16",
                                 "upload, pageable",
                                 "was idle for",
                                 "* The time comes from a replay"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(run.err, parts[i]);
        assert_contains(here, parts[i]);
    }
    g_assert_true(strstr(run.err, "sm80_xmma_gemm") < strstr(run.err, "triad<double>"));
    g_assert_null(strstr(here, "projection"));
    g_autofree char *there = test_output("roofline analyze known.yaml -d h200-sxm");
    assert_contains(there, "keeps the efficiency that was measured on NVIDIA H100 SXM");
}

static void never_replaces_a_default_file(void)
{
    g_autofree char *listed =
        test_output("mkdir own; cd own; echo mine >profile.yaml;"
                    "roofline profile \"$PLAYER\" \"$TRACES/mixed.events\"; ls; cat profile.yaml");
    g_assert_cmpstr(listed, ==, "profile-2.yaml\nprofile.yaml\nmine\n");
}

static double launches_of(const char *file, const char *kernel)
{
    json_auto_t *root = test_json("roofline analyze %s --format json", file);
    double count = 0;
    size_t i;
    json_t *step;
    json_array_foreach(test_at(root, "results/0/steps"), i, step)
    {
        if (strstr(test_text(step, "name"), kernel))
            count += test_number(step, "count");
    }
    return count;
}

static void sums_child_processes(void)
{
    g_free(test_output("roofline profile --after 0 -o two.yaml --events two.events sh -c "
                       "'\"$PLAYER\" \"$0\" & \"$PLAYER\" \"$0\"; wait' \"$TRACES/known.events\""));
    assert_near(launches_of("two.yaml", "triad<float>"), 10, 0);
    g_autofree char *speakers = test_output("grep ' device ' two.events | cut -d' ' -f1 | sort -u | wc -l");
    g_assert_cmpstr(speakers, ==, "2\n");
}

static void keeps_what_a_killed_program_did(void)
{
    g_auto(TestRun) run = test_run("roofline profile -o cut.yaml sh -c "
                                   "'sed \"/^1 end/d\" \"$TRACES/known.events\" | \"$PLAYER\"; kill -KILL $$'");
    g_assert_cmpint(run.status, ==, 128 + SIGKILL);
    assert_contains(run.err, "a process was killed");
    assert_near(launches_of("cut.yaml", "triad<float>"), 5, 0);
}

static void leaves_a_file_when_killed_itself(void)
{
    g_auto(TestRun) run =
        test_run("roofline profile -o early.yaml sh -c '\"$PLAYER\" \"$TRACES/known.events\"; exec sleep 600' &"
                 "until grep -qs vector_fft early.yaml; do sleep 0.05; done; kill -KILL $!; wait $!");
    g_assert_cmpint(run.status, ==, 128 + SIGKILL);
    assert_between(launches_of("early.yaml", "vector_fft"), 1, 5);
}

static void saves_elsewhere_when_the_folder_is_gone(void)
{
    g_auto(TestRun) run = test_run("mkdir gone spare; TMPDIR=$PWD/spare roofline profile -o gone/a.yaml sh -c "
                                   "'rmdir gone; \"$PLAYER\" \"$TRACES/known.events\"'");
    g_assert_cmpint(run.status, ==, 1);
    assert_near(launches_of("spare/*.yaml", "triad<float>"), 5, 0);
}

static void delivers_the_trace_without_counters(void)
{
    g_auto(TestRun) run =
        test_run("(grep -E '^1 (process|device|name|kernel . . [1-9]|upload|end)' \"$TRACES/known.events\";"
                 "echo 1 refused CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) | roofline profile -o bare.yaml \"$PLAYER\"");
    g_assert_cmpint(run.status, ==, 0);
    const char *const parts[] = {"NVreg_RestrictProfilingToAdminUsers=0", "triad<float> ?", "occup.", "100%",
                                 "upload, pageable"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(run.err, parts[i]);
    g_assert_null(strstr(run.err, "of roof"));
}

/* The program stands in for the injected module, which counts only where its environment says so. */
static void trace_only_promises_no_saving(void)
{
    test_write("program.sh", "kinds='process|device|name|kernel . . [1-9]|end'$1\n"
                             "test -n \"$ROOFLINE_PROFILE_COUNTERS\" && kinds=.\n"
                             "grep -E \"^1 ($kinds)\" \"$TRACES/known.events\" | \"$PLAYER\"\n");
    g_auto(TestRun) counted = test_run("roofline profile -o counted.yaml -- sh program.sh");
    assert_contains(counted.err, "to save");
    g_auto(TestRun) traced = test_run("roofline profile --trace-only -o traced.yaml -- sh program.sh");
    assert_contains(traced.err, "triad<float> ?");
    g_assert_null(strstr(traced.err, "to save"));
    g_assert_null(strstr(traced.err, "would take"));
    /* A memset's bytes are known without counters. */
    g_auto(TestRun) filled = test_run("roofline profile --trace-only -o filled.yaml -- sh program.sh '|memset'");
    assert_contains(filled.err, "if those without a ? reached their roofs");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_prepare_player();
    g_test_add_func("/profile/streams-and-status", passes_streams_and_status_through);
    g_test_add_func("/profile/signals", passes_signals_through);
    g_test_add_func("/profile/refusals", refuses_before_running);
    g_test_add_func("/profile/report", reports_as_analyze_does);
    g_test_add_func("/profile/default-name", never_replaces_a_default_file);
    g_test_add_func("/profile/children", sums_child_processes);
    g_test_add_func("/profile/killed-program", keeps_what_a_killed_program_did);
    g_test_add_func("/profile/killed-launcher", leaves_a_file_when_killed_itself);
    g_test_add_func("/profile/lost-folder", saves_elsewhere_when_the_folder_is_gone);
    g_test_add_func("/profile/forbidden-counters", delivers_the_trace_without_counters);
    g_test_add_func("/profile/trace-only", trace_only_promises_no_saving);
    return g_test_run();
}
