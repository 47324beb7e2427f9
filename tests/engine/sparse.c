/* Gathers, sparse products and image kernels: their files, their refusals, and what their models must get right. */
#include "models/engine/predict.h"
#include "models/engine/steps/spmv.h"
#include "tests/support/load.h"

#include <glib/gstdio.h>

#define BANNER "%%MatrixMarket matrix "

static RlPrediction predict(const char *device, const char *words)
{
    RlPrediction result;
    g_assert_true(rl_predict(test_workload("%s", words), &test_device(device)->machine, &result, NULL, NULL));
    return result;
}

static double ratio(const char *device, const char *words, const char *others)
{
    return predict(device, words).seconds / predict(device, others).seconds;
}

static void assert_refused(const char *step, const char *message)
{
    g_autofree char *text = g_strdup_printf("steps:\n  - %s\n", step);
    g_autoptr(RlWorkloads) workloads = rl_workloads_new(test_context());
    g_autoptr(GError) error = NULL;
    g_assert_false(rl_workloads_add_text(workloads, text, strlen(text), "w.yaml", NULL, &error));
    assert_contains(error->message, message);
}

/* Each row's columns from 1, with a bar after each row. The caller frees it. */
static char *layout_of(const char *name, const char *text)
{
    test_write(name, text);
    const RlSparseMatrix *matrix = rl_spmv_matrix(rl_spmv_of(test_workload("spmv file=%s", name)->steps));
    GString *layout = g_string_new(NULL);
    for (uint32_t row = 0; row < matrix->rows; row++) {
        for (uint32_t i = matrix->starts[row]; i < matrix->starts[row + 1]; i++)
            g_string_append_printf(layout, "%u", matrix->indices[i] + 1);
        g_string_append_c(layout, '|');
    }
    return g_string_free(layout, FALSE);
}

static void test_files(void)
{
    static const char *const cases[][2] = {
        {BANNER "coordinate real general\n2 3 3\n1 3 1.5\n2 2 -1e3\n1 1 0\n", "13|2|"},
        {"\xef\xbb\xbf%%matrixmarket MATRIX Coordinate Integer General\r\n% a\r\n\r\n 2\t3 2 \r\n2 1 +4\r\n%\r\n1 2 4",
         "2|1|"},
        {BANNER "coordinate pattern symmetric\n3 3 3\n1 1\n3 1\n3 2\n", "13|3|12|"},
        {BANNER "coordinate pattern symmetric\n2 2 3\n1 2\n2 1\n2 1\n", "2|1|"},
        {BANNER "coordinate complex hermitian\n2 2 2\n2 1 .5 -1\n2 2 1 0\n", "2|12|"},
        {BANNER "array real general\n2 2\n1\n0.0\n3\n4D0\n", "12|2|"},
        {BANNER "array real symmetric\n2 2\n0\n2\n3\n", "2|12|"},
        {BANNER "array complex skew-symmetric\n3 3\n0 1\n0 0\n1 0\n", "2|13|2|"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strdup_printf("%zu.mtx", i), *layout = layout_of(name, cases[i][0]);
        g_assert_cmpstr(layout, ==, cases[i][1]);
    }
    /* Four complex nonzeros with their indices, the rows' starts, and two complex vectors. */
    g_assert_cmpfloat(predict("h100", "7.mtx precision=fp64").bytes, ==, 4 * 20 + 4 * 4 + 2 * 3 * 16);
    g_assert_cmpfloat(predict("h100", "7.mtx").flops, ==, 4 * 8);
}

static void test_bad_files(void)
{
    static const char *const cases[][2] = {
        {"", "bad.mtx is not a Matrix Market file"},
        {"\x1f\x8b\x08", "cut short"},
        {"PK\3\4", "unpack it"},
        {BANNER "coordinate quaternion general\n", "bad.mtx:1: expected real, integer, complex or pattern"},
        {BANNER "coordinate real general\n% only\n", "ends before the matrix's size"},
        {BANNER "coordinate real symmetric\n2 3 1\n", "bad.mtx:2: a symmetric matrix must be square"},
        {BANNER "coordinate real general\n2 2 2\n1 1 1\n", "ends after 1 of its 2 entries"},
        {BANNER "coordinate real general\n2 2 1\n1 1 1\n2 2 1\n", "bad.mtx:4: more entries than the 1"},
        {BANNER "coordinate real general\n2 2 1\n0 1 1\n", "bad.mtx:3: the entry lies outside"},
        {BANNER "coordinate real general\n2 2 1\n1 1.5 1\n", "expected a column's number, not '1.5'"},
        {BANNER "coordinate complex general\n2 2 1\n1 1 1\n", "expected an imaginary part"},
        {BANNER "coordinate real general\n2 2 0\n", "has no nonzeros"},
        {BANNER "coordinate real general\n18446744073709551617 2 1\n", "limit of 100 million rows"},
        {BANNER "array real general\n90000000 90000000\n", "limit of 250 million entries"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write("bad.mtx", cases[i][0]);
        assert_refused("spmv: {file: bad.mtx}", cases[i][1]);
    }
}

static void test_bad_shapes(void)
{
    test_write("one.mtx", BANNER "coordinate pattern general\n2 2 1\n1 1\n");
    assert_refused("spmv: {file: one.mtx, rows: 3}", "w.yaml:2:33: 'rows' is 3, but one.mtx has 2");
    assert_refused("spmv: {file: one.mtx, pattern: random}", "w.yaml:2:36: 'file' gives the pattern");
    assert_refused("spmv: {rows: 3, nonzeros: 10}", "w.yaml:2:31: 'nonzeros' is 10, more than");
    assert_refused("spmv: {rows: 3}", "needs 'rows' and 'nonzeros', or 'file'");
    assert_refused("filter: {width: 9, height: 4, window: 5}", "w.yaml:2:43: 'window' is 5, larger than");
    assert_refused("filter: {width: 9, height: 9, channels: 3, out-channels: 1}", "not a multiple");
    assert_refused("resize: {width: 9, height: 9, scale: 0.01}", "w.yaml:2:42: 'scale' is 0.01, which leaves no");
    assert_refused("resize: {width: 9, height: 9, scale: 2, out-width: 4}", "needs either");
}

/* A file of 100,000 rows, each with eight nonzeros: side by side, or anywhere. */
static void write_matrix(const char *name, bool is_random)
{
    enum {
        ROWS = 100000,
        LENGTH = 8
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(BANNER "coordinate pattern general\n");
    g_string_append_printf(text, "%d %d %d\n", ROWS, ROWS, ROWS * LENGTH);
    for (int i = 0; i < ROWS * LENGTH; i++)
        g_string_append_printf(text, "%d %d\n", i / LENGTH + 1,
                               (is_random ? g_rand_int_range(random, 0, ROWS) : (i / LENGTH + i % LENGTH) % ROWS) + 1);
    test_write(name, text->str);
}

/* The vector fits the caches of the first device, and not those of the others. */
static void test_files_agree_with_patterns(void)
{
    static const char *const devices[] = {"h100", "tegra-k1", "raspberry-pi-4"};
    write_matrix("banded.mtx", false);
    write_matrix("random.mtx", true);
    const RlWorkload *files[] = {test_workload("banded.mtx precision=fp64"),
                                 test_workload("random.mtx precision=fp64")};
    const char *patterns[] = {"spmv rows=1e5 nonzeros=8e5 precision=fp64 pattern=banded",
                              "spmv rows=1e5 nonzeros=8e5 precision=fp64 pattern=random"};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
        for (size_t kind = 0; kind < G_N_ELEMENTS(files); kind++) {
            RlPrediction result;
            g_assert_true(rl_predict(files[kind], &test_device(devices[i])->machine, &result, NULL, NULL));
            assert_near(result.seconds, predict(devices[i], patterns[kind]).seconds, 0.1);
        }
    assert_between(ratio("tegra-k1", patterns[1], patterns[0]), 2, 10);
}

static void test_gathers(void)
{
    assert_between(ratio("a100", "gather elements=1e8 table=1e9", "gather elements=1e8 table=1e6"), 2, 8);
    assert_between(ratio("a100", "gather elements=1e8 table=1e6", "gather elements=1e8 table=1e3"), 1.3, 5);
    assert_between(ratio("a100", "gather elements=1e5 table=1e6 width=1024", "copy elements=1024e5"), 0.8, 1.25);
    assert_between(ratio("a100,dram.random=3.1GOP/s", "gather elements=1e8 table=1e9", "copy elements=1e8"), 40, 70);
    /* All of an embedding must be in memory, though only some rows move. */
    const RlPrediction embedding = predict("a100", "gather elements=8 table=1e6 width=1000");
    assert_near(embedding.memory, 4e9, 1e-4);
    assert_near(embedding.bytes, 64032, 1e-4);
}

static void test_images(void)
{
    g_assert_cmpint(predict("a100", "filter width=8000 height=8000 window=15 precision=uint8").bound, ==,
                    RL_BOUND_COMPUTE);
    g_assert_cmpint(predict("rtx-4090", "filter width=8000 height=8000").bound, ==, RL_BOUND_DRAM);
    assert_between(ratio("a100", "filter width=8000 height=8000 window=15",
                         "filter width=8000 height=8000 window=15 separable=yes"),
                   1.3, 7.5);
    /* Narrow samples save bytes, but no instructions. */
    assert_between(ratio("h100", "filter width=8000 height=8000", "filter width=8000 height=8000 precision=uint8"), 0.9,
                   2.5);
    const RlPrediction thumbnail = predict("a100", "resize width=8000 height=8000 scale=0.01");
    assert_near(thumbnail.memory, 4 * (8000 * 8000 + 80 * 80), 1e-9);
    g_assert_cmpfloat(thumbnail.bytes, ==, 4 * 5 * 80 * 80);
}

static void test_shipped(void)
{
    /* The raw frame, and two frames in colour. */
    g_assert_cmpfloat(predict("orin-nano", "image-pipeline").memory, ==, 3840 * 2160 * 7);
    assert_near(predict("a100", "image-pipeline batch=4").bytes, 4 * predict("a100", "image-pipeline").bytes, 1e-4);
    assert_near(predict("a100", "conjugate-gradient rows=1e6").flops, 2 * 27e6 + 9e6, 1e-9);
    g_autofree char *answer = test_output("roofline analyze image-pipeline -d orin-nano");
    assert_contains(answer, "per second");
}

/* In the workload's own folder the name stays as it was typed. */
static void test_saved_elsewhere(void)
{
    g_assert_cmpint(g_mkdir("in", 0700) + g_mkdir("out", 0700), ==, 0);
    test_write("in/a.mtx", BANNER "coordinate pattern general\n2 2 1\n1 1\n");
    test_write("in/w.yaml", "{timing: first, steps: [group: {steps: [spmv: {file: a.mtx}]}]}");
    g_free(test_output("roofline run in/w.yaml -d cpu -o out/w.yaml && roofline run in/w.yaml -d cpu -o in/v.yaml"));
    json_auto_t *saved = test_json("cd / && roofline analyze $OLDPWD/out/w.yaml -d a100 --format json");
    g_assert_cmpfloat(test_number(saved, "results/0/flops"), ==, 2);
    g_autofree char *beside = test_output("cat in/v.yaml");
    assert_contains(beside, "file: a.mtx");
}

static void test_a_size_is_no_count(void)
{
    g_auto(TestRun) run = test_run("roofline analyze gather elements=1M table=1GiB -d a100");
    assert_contains(run.err, "as in 1GiB/4");
    json_auto_t *divided = test_json("roofline analyze gather elements=1M table=1GiB/4 -d a100 -f json");
    assert_between(test_number(divided, "results/0/memory"), 0x1p30, 1.01 * 0x1p30);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/sparse/files", test_files);
    g_test_add_func("/sparse/bad-files", test_bad_files);
    g_test_add_func("/sparse/bad-shapes", test_bad_shapes);
    g_test_add_func("/sparse/files-agree-with-patterns", test_files_agree_with_patterns);
    g_test_add_func("/sparse/gathers", test_gathers);
    g_test_add_func("/sparse/images", test_images);
    g_test_add_func("/sparse/shipped", test_shipped);
    g_test_add_func("/sparse/saved-elsewhere", test_saved_elsewhere);
    g_test_add_func("/gather/size-is-no-count", test_a_size_is_no_count);
    return g_test_run();
}
