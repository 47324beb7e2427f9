/* A profile's report: on made-up timelines whose answers are known, and on programs whose changes were timed. */
#include "tests/profile/played.h"

/* Writes the events of a program on an H100. Times are microseconds. */
typedef struct {
    GString *events;
    double now;
    int ranges, range;
} Program;

typedef enum {
    ADD = 1,
    RELU,
    GEMM,
    SET_UP,
} Kernel;

static Program start(void)
{
    return (Program){
        .events =
            g_string_new("1 device 0 1 9 0 132 1980000000 85017493504 3352320000000 52428800 NVIDIA H100 80GB HBM3\n"
                         "1 name 1 add\n1 name 2 relu\n1 name 3 my_gemm\n1 name 4 set_up\n"),
        .now = 1,
    };
}

static void launch_blocks(Program *program, Kernel kernel, int blocks, double gap, double time)
{
    const double from = program->now + gap;
    program->now = from + time;
    g_string_append_printf(program->events, "1 kernel 0 7 %.0f %.0f %d %d 1 1 256 1 1 16 0 0 0 0 %d\n", from * 1e3,
                           program->now * 1e3, kernel, blocks, program->range);
}

static void launch(Program *program, Kernel kernel, double gap, double time)
{
    launch_blocks(program, kernel, 1024, gap, time);
}

/* The host has waited for the last `time` of the work so far. */
static void wait_for(Program *program, double time)
{
    g_string_append_printf(program->events, "1 wait %.0f %.0f\n", (program->now - time) * 1e3, program->now * 1e3);
}

static int enter(Program *program, int outer, const char *name)
{
    program->range = ++program->ranges;
    g_string_append_printf(program->events, "1 range %d %d %s\n", program->range, outer, name);
    return program->range;
}

static void save(Program *program)
{
    g_string_append(program->events, "1 end\n");
    test_write("made.events", program->events->str);
    g_string_free(program->events, true);
}

/* The JSON result of a profile, which is left in made.yaml. */
static json_t *profile_of(const char *options, const char *command)
{
    json_auto_t *root =
        test_json("roofline profile -q -o made.yaml %s %s && roofline analyze made.yaml -f json", options, command);
    return json_incref(test_at(root, "results/0"));
}

static json_t *profile(const char *options)
{
    return profile_of(options, "\"$PLAYER\" made.events");
}

/* The item of the list at `path` with that name, or NULL. */
static json_t *named(json_t *result, const char *path, const char *name)
{
    size_t i;
    json_t *item;
    json_array_foreach(test_at(result, path), i, item)
    {
        if (strcmp(test_text(item, "name"), name) == 0)
            return item;
    }
    return NULL;
}

static double launches_in(json_t *result, const char *range)
{
    json_t *found = named(result, "profile/ranges", range);
    return found ? test_number(found, "count") : 0;
}

static void splits_the_run_by_cause(void)
{
    Program program = start();
    launch(&program, GEMM, 0, 1000);
    launch(&program, GEMM, 30, 1000);
    launch(&program, GEMM, 5000, 1000);
    wait_for(&program, 900);
    launch(&program, GEMM, 200, 1000);
    g_string_append_printf(program.events, "1 alloc 0 0 %.0f %.0f 4096 0\n", program.now * 1e3,
                           (program.now + 700) * 1e3);
    g_string_append_printf(program.events, "1 upload 0 7 %.0f %.0f 4096 1\n", (program.now + 700) * 1e3,
                           (program.now + 1100) * 1e3);
    save(&program);
    json_auto_t *result = profile("");
    const struct {
        const char *path;
        double microseconds;
    } parts[] = {
        {"profile/time/kernels", 4000},   {"profile/time/copies", 400},    {"profile/time/launch_gaps", 30},
        {"profile/time/host_gaps", 5000}, {"profile/time/sync_gaps", 200}, {"profile/time/alloc_gaps", 700},
        {"profile/span", 10330},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_near(test_number(result, parts[i].path), parts[i].microseconds * 1e-6, 1e-6);
    g_assert_cmpuint(json_array_size(test_at(result, "suspects")), ==, 0);
    g_assert_cmpuint(json_array_size(test_at(result, "remarks")), ==, 0);
    g_assert_true(json_is_null(test_at(result, "steps/0/flops")));
    g_assert_true(json_is_null(test_at(result, "steps/0/bound")));
}

static void save_loop(double gap)
{
    Program program = start();
    for (int i = 0; i < 1000; i++)
        launch(&program, GEMM, gap, 10);
    save(&program);
}

static void launch_gaps_ask_for_a_graph(void)
{
    save_loop(30);
    json_auto_t *result = profile("");
    g_assert_cmpstr(test_text(result, "advice/0/name"), ==, "graph");
    assert_between(test_number(result, "advice/0/gain"), 3.3, 4);
    for (const char *const *format = (const char *const[]){"text", "markdown", "latex --details", "html", "csv", NULL};
         *format; format++) {
        g_autofree char *report = test_output("roofline analyze made.yaml -f %s", *format);
        assert_contains(report, "replay the launches as a CUDA graph");
    }
    g_autofree char *text = test_output("roofline analyze made.yaml");
    g_assert_true(g_str_has_prefix(text, "player took 40 ms on NVIDIA H100 SXM: 25% in kernels"));
    assert_contains(text, "The host is the limit");
    json_auto_t *faster = test_json("roofline analyze made.yaml -d h200-sxm -f json");
    assert_near(test_number(faster, "results/0/profile/span"), test_number(result, "profile/span"), 0.001);
}

static void compares_whole_runs(void)
{
    save_loop(30);
    json_decref(profile(""));
    g_free(test_output("mv made.yaml before.yaml"));
    save_loop(0);
    json_decref(profile(""));
    g_autofree char *text = test_output("roofline compare before.yaml made.yaml");
    assert_contains(text,
                    "before.yaml took 4.00 times as long as made.yaml (40 ms against 10 ms), with 30 ms more idle");
}

static json_t *profile_of_pairs(Kernel second)
{
    Program program = start();
    for (int i = 0; i < 100; i++) {
        launch(&program, GEMM, 0, 500);
        launch(&program, ADD, 0, 300);
        launch_blocks(&program, second, 512, 0, 200);
    }
    save(&program);
    return profile("");
}

static void fuses_only_a_chain(void)
{
    json_auto_t *chain = profile_of_pairs(RELU);
    g_assert_cmpstr(test_text(chain, "advice/0/name"), ==, "fuse");
    assert_contains(test_text(chain, "advice/0/text"), "add + relu");
    assert_near(test_number(chain, "advice/0/saved"), 100 * 200e-6, 1e-6);
    assert_near(test_number(named(chain, "profile/families", "elementwise"), "seconds"), 100 * 500e-6, 1e-6);
    json_auto_t *separate = profile_of_pairs(ADD);
    g_assert_null(named(separate, "advice", "fuse"));
}

/* As XLA does. The pause keeps the device from being busy enough to pass for the limit. */
static void finds_a_wait_that_no_call_shows(void)
{
    Program program = start();
    for (int i = 0; i < 200; i++)
        launch(&program, GEMM, i == 100 ? 200000 : i % 10 == 0 ? 500 : 0, 1000);
    save(&program);
    json_auto_t *result = profile("--after 0");
    assert_between(test_number(result, "profile/slack"), 0.19, 0.2001);
}

/* The speed-ups are those that tests/profile/gpu/changes.py timed beside these recordings. */
static void predicts_timed_gains(void)
{
    const struct {
        const char *program, *change;
        double gain;
    } cases[] = {{"pin", "pin", 3.19}, {"tf32", "precision-tf32", 8.12}, {"wait", "wait-less", 1.71}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command = g_strdup_printf("\"$PLAYER\" \"$TRACES/change-%s.events\"", cases[i].program);
        json_auto_t *result = profile_of("", command);
        g_assert_cmpstr(test_text(result, "advice/0/name"), ==, cases[i].change);
        assert_near(test_number(result, "advice/0/gain"), cases[i].gain, 0.15);
    }
    g_autofree char *records = test_output("roofline analyze made.yaml -f csv");
    assert_contains(records, "at most 1");
    g_autofree char *compared = test_output("roofline compare made.yaml -d h100-sxm -d h200-sxm");
    assert_contains(compared, "up to 1.7");

    /* Its kernel takes 45% of the run, and one of a quarter the work gained nothing. */
    json_auto_t *hidden = profile_of("", "\"$PLAYER\" \"$TRACES/change-host.events\"");
    assert_between(test_number(hidden, "profile/slack") / test_number(hidden, "profile/span"), 0, 0.01);
}

/* A second of starting up, with `set_up_time` in each of its 10 kernels, and then a steady second. */
static void save_start_up(double set_up_time)
{
    Program program = start();
    for (int i = 0; i < 10; i++)
        launch(&program, SET_UP, i > 0 ? 100000 - set_up_time : 0, set_up_time);
    for (int i = 0; i < 1000; i++)
        launch(&program, GEMM, i > 0 ? 0 : 100000 - set_up_time, 1000);
    save(&program);
}

static void leaves_out_the_warm_up(void)
{
    save_start_up(100);
    json_auto_t *steady = profile("");
    g_assert_cmpstr(test_text(steady, "profile/left_out/reason"), ==, "warm-up");
    g_assert_cmpstr(test_text(steady, "profile/left_out/largest"), ==, "set_up");
    assert_near(test_number(steady, "profile/left_out/count"), 10, 0);
    assert_near(test_number(steady, "profile/span"), 1, 1e-6);
    g_assert_null(named(steady, "steps", "set_up"));
    g_autofree char *text = test_output("roofline analyze made.yaml");
    assert_contains(text, "The warm-up is left out: the first 1 s");

    json_auto_t *whole = profile("--after 0");
    assert_near(test_number(whole, "profile/span"), 2, 1e-6);
    g_assert_null(json_object_get(test_at(whole, "profile"), "left_out"));
    json_auto_t *late = profile("--after 1500ms");
    assert_near(test_number(late, "profile/span"), 0.5, 1e-6);
    assert_near(test_number(late, "steps/0/count"), 500, 0);
}

static void loading_is_a_warm_up(void)
{
    Program program = start();
    g_string_append(program.events, "1 upload 0 7 1000 500001000 5000000000 0\n");
    for (int i = 0; i < 1000; i++)
        launch(&program, GEMM, i > 0 ? 0 : 600000, 1000);
    save(&program);
    json_auto_t *result = profile("");
    g_assert_cmpstr(test_text(result, "profile/left_out/largest"), ==, "upload");
    assert_near(test_number(result, "profile/span"), 1, 1e-6);
}

static void keeps_a_start_that_is_real_work(void)
{
    save_start_up(30000);
    json_auto_t *result = profile("");
    assert_near(test_number(result, "profile/span"), 2, 1e-6);
    assert_near(test_number(result, "profile/steady_from"), 1, 1e-6);
    assert_contains(test_text(named(result, "remarks", "part-of-run"), "text"), "--after 1000ms");
}

static void save_steps(void)
{
    Program program = start();
    launch(&program, SET_UP, 0, 100);
    for (int i = 0; i < 50; i++) {
        g_autofree char *name = g_strdup_printf("step %d", i);
        const int step = enter(&program, 0, name);
        enter(&program, step, "forward");
        launch(&program, GEMM, 50, 100);
        launch(&program, ADD, 20, 100);
        enter(&program, step, "TSL:Thunk:#name=jit(f)/while/body/tanh,hlo_op=fusion.1#");
        launch(&program, RELU, 30, 100);
    }
    save(&program);
}

static void groups_and_selects_by_range(void)
{
    save_steps();
    json_auto_t *whole = profile("--after 0");
    assert_near(launches_in(whole, "step #"), 150, 0);
    assert_near(launches_in(whole, "step #/forward"), 100, 0);
    assert_near(launches_in(whole, "step #/tanh"), 50, 0);
    assert_near(launches_in(whole, "(in no range)"), 1, 0);
    const struct {
        const char *option;
        double microseconds;
    } parts[] = {
        {"--range forward", 50 * 220},  {"--range 'step #/for*'", 50 * 220},          {"--range 'step 40'", 350},
        {"--range 'step *'", 50 * 350}, {"--range forward --after 10.1ms", 25 * 220},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        json_auto_t *part = profile(parts[i].option);
        assert_near(test_number(part, "profile/span"), parts[i].microseconds * 1e-6, 1e-6);
    }
}

static void refuses_an_empty_part(void)
{
    save_steps();
    const struct {
        const char *option, *message;
        int status;
    } cases[] = {
        {"--range backward", "the ranges with GPU work are 'step #', 'forward', 'tanh'", 1},
        {"--after 1", "the last ended after 20.1 ms", 1},
        {"--after soon", "--after needs a time", 2},
        {"--after -1s", "--after needs a time", 2},
        {"--range ''", "--range needs the name", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TestRun) run = test_run("roofline profile -o empty.yaml %s \"$PLAYER\" made.events", cases[i].option);
        assert_contains(run.err, cases[i].message);
        g_assert_cmpint(run.status, ==, cases[i].status);
        g_assert_false(g_file_test("empty.yaml", G_FILE_TEST_EXISTS));
    }
}

static void follows_nvtx(void)
{
    if (!g_getenv("RANGED")) {
        g_test_skip("no NVTX headers");
        return;
    }
    json_auto_t *result = profile_of("--after 0", "\"$RANGED\"");
    assert_near(launches_in(result, "train"), 8, 0);
    assert_near(launches_in(result, "train/\u00e9tape"), 2, 0);
    assert_near(launches_in(result, "alone"), 0, 0);
    assert_near(launches_in(result, "started"), 5, 0);
    assert_near(launches_in(result, "lib:registered"), 9, 0);
    assert_near(launches_in(result, "deep"), 3, 0);
    assert_near(launches_in(result, "(in no range)"), 6, 0);
    /* The gaps round the other thread's launches are in the range too. */
    json_auto_t *part = profile_of("--range train", "\"$RANGED\"");
    assert_near(test_number(part, "profile/span"), (8 + 7) * 100e-6, 1e-6);
}

/* It has the idle time, but not its causes. */
static void claims_no_limit_for_an_earlier_file(void)
{
    test_write("earlier.yaml", "timing: device\nprofiled-on: h100-sxm\nrecording: {span: 2 s, idle: 1 s}\n"
                               "steps: [upload: {bytes: 10 GB, host: pageable, profiled: 1 s}]\n");
    g_autofree char *text = test_output("roofline analyze earlier.yaml");
    assert_contains(text, "idle, for reasons not recorded");
    g_assert_null(strstr(text, "is the limit"));
    json_auto_t *root = test_json("roofline analyze earlier.yaml -f json");
    g_assert_true(json_is_true(test_at(root, "results/0/advice/0/at_most")));
    g_assert_true(json_is_null(test_at(root, "results/0/profile/slack")));
}

static void marks_estimates(void)
{
    test_write("sampled.yaml",
               "timing: device\nprofiled-on: h100-sxm\nsteps:\n"
               "  - kernel: {name: gemm, flops: 33.45 GFLOP, sampled: yes, flops-error: 0.03, profiled: 1 ms}\n"
               "  - kernel: {name: add, read: 3 GB, counted: yes, sampled: yes, bytes-error: 0.02, profiled: 1 ms}\n"
               "  - kernel: {name: sum, uncounted: yes, profiled: 1 ms}\n");
    g_autofree char *text = test_output("roofline analyze sampled.yaml | tr -s ' '");
    assert_contains(text, "gemm 1 1 ms 33% ~33.5 TFLOP/s 3% fp32 ~50%");
    assert_contains(text, "add 1 1 ms 33% 3000 GB/s 2% dram 89%");
    assert_contains(text, "sum ? 1 1 ms 33%\n");
    g_autofree char *records = test_output("roofline analyze sampled.yaml --details -f csv");
    assert_contains(records, "gemm,matmul,,sampled,0.03,\n");
    assert_contains(records, "sum,reduction,,missing,,\n");
}

static void a_timed_kernel_is_no_prediction(void)
{
    test_write("timed.yaml", "timing: device\nprofiled-on: h100-sxm\nsteps: [kernel: {read: 1 GB, profiled: 1 ms}]\n");
    g_autofree char *text = test_output("roofline analyze timed.yaml");
    g_assert_true(g_str_has_prefix(text, "NVIDIA H100 SXM took 1 ms"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_prepare_player();
    g_test_add_func("/report/causes", splits_the_run_by_cause);
    g_test_add_func("/report/graph", launch_gaps_ask_for_a_graph);
    g_test_add_func("/report/compare", compares_whole_runs);
    g_test_add_func("/report/fuse", fuses_only_a_chain);
    g_test_add_func("/report/unseen-wait", finds_a_wait_that_no_call_shows);
    g_test_add_func("/report/timed-gains", predicts_timed_gains);
    g_test_add_func("/report/warm-up", leaves_out_the_warm_up);
    g_test_add_func("/report/loading", loading_is_a_warm_up);
    g_test_add_func("/report/real-start", keeps_a_start_that_is_real_work);
    g_test_add_func("/report/ranges", groups_and_selects_by_range);
    g_test_add_func("/report/empty-part", refuses_an_empty_part);
    g_test_add_func("/report/nvtx", follows_nvtx);
    g_test_add_func("/report/earlier-file", claims_no_limit_for_an_earlier_file);
    g_test_add_func("/report/no-total", a_timed_kernel_is_no_prediction);
    g_test_add_func("/report/estimates", marks_estimates);
    return g_test_run();
}
