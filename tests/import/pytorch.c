#include "import/pytorch/sorter.h"
#include "imported.h"

#define SAMPLE "pytorch-cuda.json"

static void test_operators_own_their_kernels(void)
{
    g_autoptr(RlWorkloads) workloads = import(SAMPLE);
    static const struct {
        const char *kind, *range;
        RlPrecision precision;
        double count, microseconds;
    } expected[] = {
        {"upload", NULL, RL_PRECISION_FP32, 1, 30},      {"conv", "forward", RL_PRECISION_TF32, 1, 50},
        {"matmul", "forward", RL_PRECISION_BF16, 1, 12}, {"attention", "forward", RL_PRECISION_BF16, 1, 20},
        {"kernel", "forward", RL_PRECISION_FP32, 1, 5},  {"conv", "backward", RL_PRECISION_FP32, 2, 130},
    };
    const RlStep *steps = steps_of(workloads, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_assert_cmpstr(steps[i].kind->name, ==, expected[i].kind);
        g_assert_cmpstr(steps[i].range, ==, expected[i].range);
        g_assert_true(!rl_step_is_kernel(&steps[i]) || steps[i].precision == expected[i].precision);
        g_assert_cmpfloat(steps[i].count, ==, expected[i].count);
        assert_near(steps[i].profiled, expected[i].microseconds * 1e-6, 1e-9);
    }
    g_assert_true(steps[4].kernel.uncounted);
    g_assert_cmpfloat(steps[4].kernel.threads, ==, 1024);
    g_assert_cmpstr(rl_workloads_get(workloads, 0)->profiled_on->extends, ==, "h100-sxm");
    json_auto_t *root = test_json("roofline analyze " SAMPLE " -f json");
    assert_near(test_number(root, "results/0/seconds"), 247e-6, 1e-6);
}

static void test_other_forms(void)
{
    assert_same_import(SAMPLE, "gzip");
    assert_same_import(SAMPLE, "tr -d '\\n'");
    assert_same_import(SAMPLE, "head -n 2 " SAMPLE "; sed '1,2d; $d; s/,$//' | tac | sed '$!s/$/,/'; echo ']}'");
    assert_same_import(SAMPLE,
                       "sed 's/\"cpu_op\"/\"Operator\"/; s/\"user_annotation\"/\"Operator\"/; s/\"kernel\"/\"Kernel\"/;"
                       "s/\"cuda_runtime\"/\"Runtime\"/; s/\"gpu_memcpy\"/\"Memcpy\"/; s/Input Dims/Input dims/'");
    assert_same_import(SAMPLE, "sed -E 's/\"ts\": ([0-9]{2}),/\"ts\": 0\\1,/; s/\"ts\": /&1700000000000/'");
    assert_same_import(SAMPLE, "sed '$s/}/, \"traceName\": \"C:\\\\Users\\\\x.json\"}/'");
}

static void test_its_own_invalid_json(void)
{
    test_write("python.txt",
               "{\"ph\": \"X\", \"cat\": \"python_function\", \"name\": \"torch\\cuda\\x.py(1): f\", \"ts\": 1},\n"
               "{\"ph\": \"X\", \"cat\": \"python_function\", \"name\": \"f(\"a\", \"b\")\n(1)\", \"args\": {}},\n");
    assert_same_import(SAMPLE, "sed '2r python.txt\n7r python.txt'");
    assert_same_import(SAMPLE, "sed '/\"stream\"/ s/}}/, \"memory bandwidth\": inf}}/'");
    assert_same_import(SAMPLE, "sed '/\"stream\"/ s/}}/, \"blocks per SM\": 7,75, \"warps per SM\": 31,03}}/'");
    assert_refused("not valid JSON", "sed 's/\"dur\": 40.5/\"dur\": 40,5/' " SAMPLE " | roofline import -");
}

static void test_without_shapes(void)
{
    g_free(test_output("sed 's/, \"Input Dims.*}}/}}/' " SAMPLE " > plain.json"));
    g_autoptr(RlWorkloads) workloads = import("plain.json");
    const RlStep *steps = steps_of(workloads, 8);
    for (int i = 1; i < 8; i++)
        g_assert_true(steps[i].kernel.uncounted);
    g_auto(TestRun) run = test_run("roofline import plain.json");
    assert_contains(run.err, "record_shapes=True");
}

static void test_rocm(void)
{
    g_free(test_output("sed 's/NVIDIA H100 80GB HBM3/AMD Instinct MI300X/; s/Minor\": 0/Minor\": 4/; s/: 132/: 304/; "
                       "s/Size\": 32/Size\": 64/;"
                       "s/\"device\": 0/\"device\": 2/; s/, \"bytes\": 393216//; s/cudaL/hipL/' " SAMPLE
                       " > rocm.json"));
    g_autoptr(RlWorkloads) workloads = import("rocm.json");
    g_assert_cmpfloat(steps_of(workloads, 6)->transfer.bytes, ==, 393216);
    g_assert_cmpstr(rl_workloads_get(workloads, 0)->profiled_on->extends, ==, "mi300x");
}

static void test_cpu(void)
{
    g_free(test_output("grep -v correlation " SAMPLE " | sed '$s/^/{}/' > cpu.json"));
    g_autoptr(RlWorkloads) workloads = import("cpu.json -d epyc-7763");
    const RlStep *steps = steps_of(workloads, 7);
    double seconds = 0;
    for (int i = 0; i < 7; i++) {
        seconds += steps[i].profiled;
        if (g_str_equal(steps[i].name, "aten::linear"))
            assert_near(steps[i].profiled, 10e-6, 1e-9);
    }
    assert_near(seconds, (20 + 50 + 40 + 30 + 20 + 80) * 1e-6, 1e-9);
    assert_refused("has the times of a CPU", "roofline import cpu.json -d h100");
}

/* The flops and bytes of one call, whose inputs are float tensors (a list of sizes) or values (a text). */
static void test_work_of_operators(void)
{
    static const struct {
        const char *name, *inputs;
        double flops, bytes;
    } cases[] = {
        {"bmm", "[[4,8,16],[4,16,32]]", 2 * 4 * 8 * 16 * 32, 4 * 4 * (8 * 16 + 16 * 32 + 8 * 32)},
        {"mv", "[[8,16],[16]]", 2 * 8 * 16, 4 * (8 * 16 + 16 + 8)},
        {"convolution", "[[2,4,10],[6,2,3],'','[1]','[0]','[1]','False','[0]','2']", 2 * 2 * 6 * 8 * 2 * 3,
         4 * (80 + 36 + 96)},
        {"convolution", "[[1,4,5,5],[4,3,2,2],'','[2]','[0]','[1]','True','[0]','1']", 2 * 100 * 3 * 4,
         4 * (100 + 48 + 300)},
        {"convolution", "[[1,2,4,4,4],[3,2,3,3,3],'','[1]','[1]','[1]','False','[0]','1']", 2 * 192 * 54,
         4 * (128 + 162 + 192)},
        {"_scaled_dot_product_flash_attention_for_cpu_backward",
         "[[1,2,8,4],[1,2,8,4],[1,2,8,4],[1,2,8,4],'','','0.','False']", 2.5 * 4 * 2 * 8 * 8 * 4, 4 * 8 * 64},
        {"_fft_c2r", "[[3,9],'[1]','0','16']", 3 * 2.5 * 16 * 4, 0},
        {"mul", "[[8,1],[16]]", 128, 4 * (8 + 16 + 128)},
        {"add_", "[[8,16],[8,16],'1']", 128, 4 * 3 * 128},
        {"sum", "[[8,16],'[-1]']", 128, 4 * (128 + 8)},
        {"max_pool2d_with_indices", "[[1,8,8],'[2, 2]','[]','[0, 0]']", 64, 4 * 64 + 12 * 16},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(cases[i].inputs), "'", '"');
        json_auto_t *inputs = json_loads(text, 0, NULL), *types = json_array(), *values = json_array();
        for (size_t k = 0; k < json_array_size(inputs); k++) {
            const char *value = json_string_value(json_array_get(inputs, k));
            json_array_append_new(types, json_string(value ? "Scalar" : "float"));
            json_array_append_new(values, json_string(value ? value : ""));
        }
        json_auto_t *trace = json_pack("{s[{ss ss ss+ si si s{sO sO sO}}]}", "traceEvents", "ph", "X", "cat", "cpu_op",
                                       "name", "aten::", cases[i].name, "ts", 1, "dur", 9, "args", "Input Dims", inputs,
                                       "Input type", types, "Concrete Inputs", values);
        json_dump_file(trace, "one.json", 0);
        json_auto_t *root = test_json("roofline analyze one.json -d epyc-7763 -f json");
        assert_near(test_number(root, "results/0/flops"), cases[i].flops, 1e-9);
        if (cases[i].bytes > 0)
            assert_near(test_number(root, "results/0/bytes"), cases[i].bytes, 1e-9);
    }
}

static void test_refusals(void)
{
    assert_refused("cut short", "head -n 9 " SAMPLE " | roofline import -");
    assert_refused("not valid JSON at byte", "sed '5s/,/;/' " SAMPLE " | roofline import -");
    assert_refused("has no kernels", "grep -v stream " SAMPLE " | roofline import -");
    assert_refused("such as MTIA", "grep -v stream " SAMPLE " | sed s/cuda_runtime/mtia_runtime/ | roofline import -");
    assert_refused("without any of PyTorch's", "echo '{\"traceEvents\": []}' | roofline import -");
    assert_refused("export_chrome_trace", "echo 'Name  Self CPU %%  Self CPU' | roofline import -");
}

static void test_sorts_past_its_memory(void)
{
    const size_t count = 10007, memories[] = {1, 100 * sizeof(RlSortKey), 1 << 20};
    for (size_t i = 0; i < G_N_ELEMENTS(memories); i++) {
        g_autoptr(RlSorter) sorter = rl_sorter_new(sizeof(RlSortKey), memories[i]);
        for (size_t k = 0; k < count; k++)
            rl_sorter_add(sorter, &(RlSortKey){{k * 7919 % count / 10, k * 7919 % count}});
        for (size_t k = 0; k < count; k++)
            g_assert_cmpuint(((const RlSortKey *)rl_sorter_next(sorter))->words[1], ==, k);
        g_assert_null(rl_sorter_next(sorter));
        g_assert_true(rl_sorter_check(sorter, NULL));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    link_samples();
    g_test_add_func("/import/pytorch/operators-own-their-kernels", test_operators_own_their_kernels);
    g_test_add_func("/import/pytorch/other-forms", test_other_forms);
    g_test_add_func("/import/pytorch/its-own-invalid-json", test_its_own_invalid_json);
    g_test_add_func("/import/pytorch/without-shapes", test_without_shapes);
    g_test_add_func("/import/pytorch/rocm", test_rocm);
    g_test_add_func("/import/pytorch/cpu", test_cpu);
    g_test_add_func("/import/pytorch/work-of-operators", test_work_of_operators);
    g_test_add_func("/import/pytorch/refusals", test_refusals);
    g_test_add_func("/import/pytorch/sorts-past-its-memory", test_sorts_past_its_memory);
    return g_test_run();
}
