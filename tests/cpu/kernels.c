/* Every probe kernel, in every instruction set that this processor has, against its contract in kernels/probe.h. */
#include "backend/backend.h"
#include "kernels/probe.h"
#include "tests/support/support.h"

enum {
    THREADS = 3,
    BYTES = THREADS * 5 * RL_PART_BYTES,
    WORDS = BYTES / 4,
    ROUNDS = 3,
    SEED = 77,
};

typedef struct {
    RlBackend *cpu;
    int set;
    uint32_t *out, *a, *b, *c; /* `b` has a zero word past its end */
} Bench;

static void bench_set_up(Bench *bench, const void *set)
{
    bench->cpu = rl_backend_open(test_context(), "cpu", NULL);
    bench->set = GPOINTER_TO_INT(set);
    uint32_t **buffers[] = {&bench->out, &bench->a, &bench->b, &bench->c};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        *buffers[i] = memset(rl_buffer_new(bench->cpu, BYTES + 4, NULL), 0, BYTES + 4);
    for (uint32_t i = 0; i < WORDS; i++) {
        bench->a[i] = rl_word(i, 1);
        bench->c[i] = rl_word(i, 1000000);
    }
}

static void bench_tear_down(Bench *bench, const void *set G_GNUC_UNUSED)
{
    uint32_t *buffers[] = {bench->out, bench->a, bench->b, bench->c};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        rl_buffer_free(bench->cpu, (RlBuffer *)buffers[i]);
    rl_backend_close(bench->cpu);
}

static RlLaunch prepare(Bench *bench, RlKernelSpec spec, uint32_t parameter)
{
    int count = 0;
    while (spec.defines[count].name)
        count++;
    spec.defines[count] = (RlDefine){"SET", bench->set};
    g_autoptr(GError) error = NULL;
    RlCompiled *kernel = rl_backend_compile(bench->cpu, &spec, &error);
    g_assert_no_error(error);
    return (RlLaunch){kernel, .grid = {THREADS},
                      .arguments = {{(RlBuffer *)bench->out},
                                    {(RlBuffer *)bench->a},
                                    {(RlBuffer *)bench->b},
                                    {(RlBuffer *)bench->c},
                                    {.u64 = BYTES},
                                    {.u32 = ROUNDS},
                                    {.u32 = parameter}}};
}

static void launch(Bench *bench, RlLaunch prepared)
{
    memset(bench->b, 0, BYTES);
    g_assert_true(rl_backend_launch(bench->cpu, &prepared, NULL));
    g_assert_cmpuint(bench->b[WORDS], ==, 0);
}

static void run(Bench *bench, RlKernelSpec spec, uint32_t parameter)
{
    launch(bench, prepare(bench, spec, parameter));
}

static void run_peak(Bench *bench, RlType type, bool fused, int chains, int width, uint32_t parameter)
{
    RlKernelSpec spec = {"peak", .defines = {{"TYPE", type}, {"FUSED", fused}, {"CHAINS", chains}, {"WIDTH", width}}};
    run(bench, spec, parameter);
}

/* One step more or fewer moves the sum by several times the tolerance. */
static void check_real_peak(Bench *bench, RlType type, bool fused, int chains, int width)
{
    float m = fused ? 0x1p-8F : 1 + 0x1p-8F;
    double steps = ROUNDS * RL_PEAK_STEPS;
    run_peak(bench, type, fused, chains, width, rl_float_bits(m));
    for (int thread = 0; thread < THREADS; thread++) {
        double sum = 0;
        for (int j = 0; j < chains * width; j++) {
            double start = rl_bits_float(rl_word_float_bits(bench->a[thread + j]));
            sum += !fused && j / width % 2 ? start + steps * m : start * pow(1 + 0x1p-8, steps);
        }
        assert_near(rl_bits_float(bench->out[thread]), sum, 2e-5);
    }
}

static void test_real_peaks(Bench *bench, const void *data G_GNUC_UNUSED)
{
    const RlInstructionSet *set = &bench->cpu->info.sets[bench->set];
    for (int fused = 0; fused <= 1; fused++) {
        check_real_peak(bench, RL_TYPE_FP64, fused, set->chains, set->vector_bytes / 8);
        check_real_peak(bench, RL_TYPE_FP32, fused, set->chains, set->vector_bytes / 4);
    }
    check_real_peak(bench, RL_TYPE_FP64, true, set->chains, 1);
    check_real_peak(bench, RL_TYPE_FP32, true, set->chains, 1);
    check_real_peak(bench, RL_TYPE_FP64, true, 1, 1);
    check_real_peak(bench, RL_TYPE_FP32, true, 1, 1);
}

static void test_integer_peak(Bench *bench, const void *data G_GNUC_UNUSED)
{
    const RlInstructionSet *set = &bench->cpu->info.sets[bench->set];
    run_peak(bench, RL_TYPE_INT32, true, set->chains, set->vector_bytes / 4, SEED);
    for (int thread = 0; thread < THREADS; thread++) {
        uint32_t sum = 0;
        for (int j = 0; j < set->chains * set->vector_bytes / 4; j++) {
            uint32_t x = bench->a[thread + j];
            for (int step = 0; step < ROUNDS * RL_PEAK_STEPS; step++)
                x = x * x + SEED;
            sum += x;
        }
        g_assert_cmpuint(bench->out[thread], ==, sum);
    }
}

static void check_narrow_peak(Bench *bench, RlType type)
{
    const RlInstructionSet *set = &bench->cpu->info.sets[bench->set];
    bool is_integer = rl_type_is_integer(type);
    RlProbeTask task = {
        .spec = {"peak", .defines = {{"TYPE", type},
                                     {"FUSED", 1},
                                     {"CHAINS", set->chains},
                                     {"WIDTH", set->vector_bytes / (is_integer ? 4 : 2)},
                                     {"DOT", type == RL_TYPE_BF16}}},
        .rounds = ROUNDS,
        .parameter = is_integer ? 0x7F215A03 : rl_float_bits(0x1p-7F),
    };
    run(bench, task.spec, task.parameter);
    for (int thread = 0; thread < THREADS; thread++) {
        double got = is_integer ? (double)bench->out[thread] : rl_bits_float(bench->out[thread]);
        assert_near(got, rl_task_peak_result(&task, bench->a + thread), is_integer ? 0 : 1e-4);
    }
}

static void test_narrow_peaks(Bench *bench, const void *data G_GNUC_UNUSED)
{
    const RlInstructionSet *set = &bench->cpu->info.sets[bench->set];
    const RlType types[] = {RL_TYPE_FP16, RL_TYPE_BF16, RL_TYPE_INT16, RL_TYPE_INT8};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (set->types >> types[i] & 1)
            check_narrow_peak(bench, types[i]);
}

static void test_dividers(Bench *bench, const void *data G_GNUC_UNUSED)
{
    for (int variant = 0; variant < 4; variant++) {
        bool is_root = variant & 1, is_double = variant & 2;
        int values = RL_SPECIAL_CHAINS * bench->cpu->info.sets[bench->set].vector_bytes / (is_double ? 8 : 4);
        RlType type = is_double ? RL_TYPE_FP64 : RL_TYPE_FP32;
        run(bench, (RlKernelSpec){"divider", .defines = {{"TYPE", type}, {"ROOT", is_root}, {"VALUES", values}}}, 0);
        double sum = 0;
        for (int j = 0; j < values; j++) {
            double x = rl_bits_float(rl_word_float_bits(bench->a[1 + j]));
            for (int step = 0; step < ROUNDS * RL_INSTRUCTION_STEPS; step++)
                x += is_root ? sqrt(x) : 1 / x;
            sum += x;
        }
        assert_near(rl_bits_float(bench->out[1]), sum, 1e-4);
    }
    /* 2^64 - 1 - i over 2^31 is 2^33 - 1, whose lower word is -1. */
    run(bench, (RlKernelSpec){.name = "quotients"}, 1U << 31);
    g_assert_cmpint((int32_t)bench->out[1], ==, (gint64)-ROUNDS * RL_INSTRUCTION_STEPS);
}

static void test_tiles(Bench *bench, const void *data G_GNUC_UNUSED)
{
    if (bench->set > 0 || !bench->cpu->info.matrix[RL_TYPE_BF16].threads) {
        g_test_skip("needs AMX");
        return;
    }
    run(bench, (RlKernelSpec){"tensor", .defines = {{"TYPE", RL_TYPE_BF16}}}, 0);
    g_assert_cmpfloat(rl_bits_float(bench->out[1]), ==, ROUNDS * RL_TENSOR_STEPS * 16 * 16 * 32);
    run(bench, (RlKernelSpec){"tensor", .defines = {{"TYPE", RL_TYPE_INT8}}}, 0);
    g_assert_cmpfloat(rl_bits_float(bench->out[1]), ==, ROUNDS * RL_TENSOR_STEPS * 16 * 16 * 64);
}

static void test_clock(Bench *bench, const void *data G_GNUC_UNUSED)
{
    run(bench, (RlKernelSpec){.name = "clock_load"}, 0);
    g_assert_cmpint(bench->out[THREADS - 1], ==, (gint64)ROUNDS * RL_CLOCK_CYCLES);
}

static void test_fill_and_read(Bench *bench, const void *data G_GNUC_UNUSED)
{
    run(bench, (RlKernelSpec){.name = "fill"}, SEED);
    for (uint32_t i = 0; i < WORDS; i++)
        g_assert_cmpuint(bench->a[i], ==, rl_word(i, SEED));
    uint32_t expected = ROUNDS * (rl_hash(WORDS + SEED) - rl_hash(SEED));
    for (int distant = 0; distant <= 2; distant++) {
        bench->out[0] = 0;
        run(bench, (RlKernelSpec){"read", .defines = {{"DISTANT", distant}, {"PAIRED", distant == 1}}}, 0);
        g_assert_cmpuint(bench->out[0] + bench->out[1] + bench->out[2], ==, expected);
    }
}

static void test_stores(Bench *bench, const void *data G_GNUC_UNUSED)
{
    for (int streaming = 0; streaming <= 1; streaming++) {
        run(bench, (RlKernelSpec){"write", .defines = {{"STREAMING", streaming}}}, SEED);
        for (uint32_t i = 0; i < WORDS; i++)
            g_assert_cmpuint(bench->b[i], ==, rl_word(i % 64, SEED));
        run(bench, (RlKernelSpec){"copy", .defines = {{"STREAMING", streaming}}}, 0);
        g_assert_cmpmem(bench->b, BYTES, bench->a, BYTES);
        run(bench, (RlKernelSpec){"triad", .defines = {{"STREAMING", streaming}}}, 0);
        for (uint32_t i = 0; i < WORDS; i++)
            g_assert_cmpuint(bench->b[i], ==, bench->a[i] + 3 * bench->c[i]);
    }
    run(bench, (RlKernelSpec){.name = "update"}, SEED);
    for (uint32_t i = 0; i < WORDS; i++)
        g_assert_cmpuint(bench->b[i], ==, (guint64)(9 + 3 + 1) * SEED);
}

static void test_gather(Bench *bench, const void *data G_GNUC_UNUSED)
{
    for (size_t stride = 1; stride <= 64; stride += 9) {
        run(bench, (RlKernelSpec){.name = "gather"}, (uint32_t)stride);
        for (size_t i = 0; i < WORDS; i++)
            g_assert_cmpuint(bench->b[i], ==, i < WORDS / stride ? bench->a[i * stride] : 0);
    }
}

static void check_walks(Bench *bench, RlKernelSpec spec, uint32_t threads, uint32_t walks)
{
    RlLaunch prepared = prepare(bench, spec, 0);
    prepared.grid[0] = threads;
    for (uint32_t walk = 0; walk < threads * walks; walk++)
        bench->out[walk] = 16 * walk;
    launch(bench, prepared);
    for (uint32_t walk = 0; walk < threads * walks; walk++) {
        uint32_t line = walk;
        for (int step = 0; step < ROUNDS * RL_CHASE_STEPS; step++)
            line = rl_next_line(line, BYTES / 64);
        g_assert_cmpuint(bench->out[walk], ==, (guint64)16 * line);
    }
}

static void test_walks(Bench *bench, const void *data G_GNUC_UNUSED)
{
    run(bench, (RlKernelSpec){.name = "link"}, 64);
    check_walks(bench, (RlKernelSpec){.name = "chase"}, 1, 1);
    for (int walks = 1; walks <= 16; walks *= 2)
        check_walks(bench, (RlKernelSpec){"flight", .defines = {{"CHAINS", walks}}}, THREADS, walks);
}

static void test_patterns(Bench *bench, const void *data G_GNUC_UNUSED)
{
    for (int words = 1; words <= 4; words *= 4) {
        for (int order = RL_ORDER_STRAIGHT; order <= RL_ORDER_SPLIT; order++) {
            RlKernelSpec spec = {"pattern", .defines = {{"WORDS", words}, {"ORDER", order}, {"ATOMIC", order == 1}}};
            RlLaunch prepared = prepare(bench, spec, 1);
            prepared.block[0] = 16 / words;
            prepared.block[1] = 4;
            prepared.grid[0] = 4;
            prepared.grid[1] = WORDS / 256;
            bench->out[0] = 0;
            launch(bench, prepared);
            g_assert_cmpmem(bench->b, BYTES, bench->a, BYTES);
            g_assert_cmpuint(bench->out[0], ==, order == 1 ? WORDS / words : 0);
        }
    }
}

static void test_unknown_variants(void)
{
    g_autoptr(RlBackend) cpu = rl_backend_open(test_context(), "cpu", NULL);
    const RlKernelSpec specs[] = {
        {.name = "tensor"},
        {"read", .defines = {{"SET", cpu->info.set_count}}},
        {"flight", .defines = {{"CHAINS", 3}}},
        {"peak", .defines = {{"TYPE", RL_TYPE_FP32}, {"FUSED", 1}, {"CHAINS", 5}, {"WIDTH", 4}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(rl_backend_compile(cpu, &specs[i], &error));
        g_assert_error(error, RL_ERROR, RL_ERROR_UNSUPPORTED);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*function)(Bench *, const void *);
    } tests[] = {
        {"real-peaks", test_real_peaks},
        {"integer-peak", test_integer_peak},
        {"narrow-peaks", test_narrow_peaks},
        {"dividers", test_dividers},
        {"tiles", test_tiles},
        {"clock", test_clock},
        {"fill-and-read", test_fill_and_read},
        {"stores", test_stores},
        {"gather", test_gather},
        {"walks", test_walks},
        {"patterns", test_patterns},
    };
    test_init(&argc, &argv);
    RlBackendInfo info;
    g_assert_true(rl_backend_describe(test_context(), "cpu", &info, NULL));
    for (int set = 0; set < info.set_count; set++) {
        for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
            g_autofree char *path = g_strdup_printf("/cpu/%s/%s", info.sets[set].name, tests[i].name);
            g_test_add(path, Bench, GINT_TO_POINTER(set), bench_set_up, tests[i].function, bench_tear_down);
        }
    }
    g_test_add_func("/cpu/unknown-variants", test_unknown_variants);
    return g_test_run();
}
