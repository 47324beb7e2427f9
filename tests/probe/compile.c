/* Every program that a probe asks for compiles, for GPUs that are not here.
 * With `-m thorough`, for each architecture that the CUDA toolkit knows, and for AMD's and Intel's matrix pipes;
 * else for the toolkit's oldest and for Hopper. */
#include "backend/matrix_pipes.h"
#include "backend/nvidia.h"
#include "probes/probe.h"
#include "tests/probe/simulated.h"
#include "tests/support/support.h"

#ifdef HAS_CUDA
#include "backend/cuda/cache.h"
#include "backend/cuda/compile.h"
#endif

static GHashTable *texts_for(const RlBackendInfo *like)
{
    Planted planted = planted_gpu();
    planted.like = like;
    planted.texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(RlBackend) backend = simulated_open(&planted, 1);
    g_autoptr(RlDevice) device = rl_probe(backend, &(RlProbeOptions){.patterns = true}, NULL);
    g_assert_cmpuint(g_hash_table_size(planted.texts), >, 15);
    return planted.texts;
}

/* What the driver of a GTX 680 is given, inline PTX included. Its compiler takes plain `asm`. */
static void test_opencl_for_kepler(void)
{
    if (test_skip_without("clang"))
        return;
    RlBackendInfo kepler = {0};
    rl_nvidia_describe(&kepler, 30, 30);
    g_autoptr(GHashTable) texts = texts_for(&kepler);
    g_autofree const char **all = (const char **)g_hash_table_get_keys_as_array(texts, NULL);
    for (const char **text = all; *text; text++) {
        /* Counting registers needs the CUDA driver. */
        if (g_str_has_prefix(*text, "#define LIVE"))
            continue;
        test_write("kernel.cl", *text);
        g_free(test_output("clang -target nvptx64-nvidia-nvcl -cl-std=CL1.1 -fsyntax-only -Wall -Werror "
                           "-Dasm=__asm__ -DNVIDIA=30 -DHAS_FP64=1 kernel.cl"));
    }
}

/* Writes each matrix kernel for the device as kernel.cl, and has `check` compile it. */
static void check_matrix_kernels(RlBackendInfo *like, const char *chip,
                                 void (*check)(const char *chip, RlMatrixInstruction matrix))
{
    like->sets[0] = (RlInstructionSet){.types = 1U << RL_TYPE_FP32, .chains = 8};
    g_autoptr(GHashTable) texts = texts_for(like);
    g_autofree const char **all = (const char **)g_hash_table_get_keys_as_array(texts, NULL);
    int unchecked = 0;
    for (RlType type = 0; type < RL_TYPE_COUNT; type++) {
        g_autofree char *start = g_strdup_printf("#define TYPE %d\n#define TEAM", type);
        unchecked += like->matrix[type].threads > 0;
        for (const char **text = all; *text; text++)
            if (g_str_has_prefix(*text, start)) {
                test_write("kernel.cl", *text);
                check(chip, like->matrix[type]);
                unchecked--;
            }
    }
    g_assert_cmpint(unchecked, ==, 0);
    g_assert_cmpint(like->matrix[RL_TYPE_FP16].family, >, 0);
}

/* The loop holds one instruction for each step, of the shape that the flops are counted from, and spills nothing. */
static void compile_for_amd(const char *chip, RlMatrixInstruction matrix)
{
    g_autofree char *code =
        test_output("clang-19 -target amdgcn-amd-amdhsa -mcpu=%s -nogpulib -cl-std=CL1.2 -O3 -S -Wall -Werror "
                    "-DNVIDIA=0 -DHAS_FP64=1 -DHAS_FP16=1 kernel.cl -o -",
                    chip);
    g_autofree char *pattern =
        g_strdup_printf("\tv_(?:mfma|wmma)_[fi][0-9]+_%dx%dx%d[^0-9]", matrix.m, matrix.n, matrix.k);
    g_auto(GStrv) between = g_regex_split_simple(pattern, code, 0, 0);
    g_assert_cmpuint(g_strv_length(between) - 1, ==, RL_TENSOR_STEPS);
    assert_contains(code, ".vgpr_spill_count: 0");
}

static void test_amd_matrix(const void *chip)
{
    if (test_skip_without("clang-19"))
        return;
    RlBackendInfo like = {0};
    g_strlcpy(like.architecture, chip, sizeof like.architecture);
    rl_amd_describe_matrix(&like, g_str_has_prefix(chip, "gfx9") ? 64 : 32);
    check_matrix_kernels(&like, chip, compile_for_amd);
}

static void compile_for_intel(const char *chip, RlMatrixInstruction matrix G_GNUC_UNUSED)
{
    g_autofree char *log = test_output(
        "ocloc compile -file kernel.cl -device %s -options '-w -DNVIDIA=0 -DHAS_FP64=0 -DHAS_FP16=1'", chip);
    assert_contains(log, "Build succeeded");
}

static void test_intel_matrix(const void *chip)
{
    if (test_skip_without("ocloc"))
        return;
    RlBackendInfo like = {0};
    rl_intel_describe_matrix(&like, g_str_equal(chip, "pvc") ? 16 : 8);
    check_matrix_kernels(&like, chip, compile_for_intel);
}

#ifdef HAS_CUDA
static void test_cuda(const void *data)
{
    int architecture = GPOINTER_TO_INT(data);
    RlBackendInfo like = {0};
    rl_cuda_describe_architecture(architecture, &like);
    g_autoptr(GHashTable) texts = texts_for(&like);
    g_autofree const char **all = (const char **)g_hash_table_get_keys_as_array(texts, NULL);
    for (const char **text = all; *text; text++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) code = rl_cuda_compile(*text, architecture, &error);
        g_assert_no_error(error);
        g_assert_true(g_str_has_prefix(g_bytes_get_data(code, NULL), "\177ELF"));
    }
}

/* The multiply-adds of one thread, which the roofs' flops are counted from. */
static void test_matrix_shapes(void)
{
    static const struct {
        int architecture;
        RlType type;
        int products;
    } cases[] = {
        {75, RL_TYPE_FP16, 32},   {75, RL_TYPE_INT8, 32},   {80, RL_TYPE_FP64, 8},   {80, RL_TYPE_TF32, 32},
        {86, RL_TYPE_BF16, 64},   {86, RL_TYPE_INT8, 128},  {86, RL_TYPE_FP64, 0},   {90, RL_TYPE_FP64, 32},
        {90, RL_TYPE_TF32, 1024}, {90, RL_TYPE_FP16, 2048}, {90, RL_TYPE_FP8, 4096}, {75, RL_TYPE_INT4, 64},
        {89, RL_TYPE_INT4, 256},  {89, RL_TYPE_FP4, 0},     {90, RL_TYPE_INT4, 0},   {100, RL_TYPE_BF16, 2048},
        {100, RL_TYPE_FP4, 8192}, {103, RL_TYPE_FP4, 0},    {120, RL_TYPE_FP4, 256},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        RlBackendInfo info = {0};
        rl_cuda_describe_architecture(cases[i].architecture, &info);
        RlMatrixInstruction matrix = info.matrix[cases[i].type];
        /* An older toolkit lacks the later chips' instructions. */
        if (matrix.threads || cases[i].architecture < 90)
            g_assert_cmpint(matrix.m * matrix.n * matrix.k / MAX(matrix.threads, 1), ==, cases[i].products);
    }
}

static void test_cuda_out_of_range(void)
{
    g_autofree char *text = rl_kernel_text(&(RlKernelSpec){.source = "KERNEL nothing() {}"});
    g_autoptr(GError) error = NULL;
    g_assert_null(rl_cuda_compile(text, 21, &error));
    assert_contains(error->message, "or use OpenCL");
    g_autoptr(GBytes) for_the_future = rl_cuda_compile(text, 990, NULL);
    assert_contains(g_bytes_get_data(for_the_future, NULL), ".entry nothing");
}

static void test_cuda_cache(void)
{
    g_autoptr(GBytes) code = g_bytes_new_static("code\0more", 9);
    g_assert_null(rl_cuda_cache_load("key"));
    rl_cuda_cache_store("key", code);
    g_autoptr(GBytes) loaded = rl_cuda_cache_load("key");
    g_assert_true(g_bytes_equal(loaded, code));
    g_assert_cmpuint(g_str_hash("kfX"), ==, g_str_hash("key"));
    g_assert_null(rl_cuda_cache_load("kfX"));
    g_free(test_output("find '%s/roofline/cuda' -type f -exec truncate -s -1 {} +", g_get_user_cache_dir()));
    g_assert_null(rl_cuda_cache_load("key"));
}

static void test_cuda_outside_the_loaders_path(void)
{
    g_autofree char *output = test_output_without_library_paths("/compile/cuda/out-of-range");
    assert_contains(output, "\nok 1 ");
}
#endif

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/compile/opencl-for-kepler", test_opencl_for_kepler);
    static const char *const chips[] = {"gfx908", "gfx90a", "gfx942", "gfx1100", "gfx1200", "acm-g10", "pvc"};
    for (size_t i = 0; i < (g_test_thorough() ? G_N_ELEMENTS(chips) : 0); i++) {
        g_autofree char *name = g_strconcat("/compile/matrix/", chips[i], NULL);
        g_test_add_data_func(name, chips[i], g_str_has_prefix(chips[i], "gfx") ? test_amd_matrix : test_intel_matrix);
    }
#ifdef HAS_CUDA
    g_test_add_func("/compile/cuda/matrix-shapes", test_matrix_shapes);
    g_test_add_func("/compile/cuda/cache", test_cuda_cache);
    g_test_add_func("/compile/cuda/out-of-range", test_cuda_out_of_range);
    g_test_add_func("/compile/cuda/outside-the-loaders-path", test_cuda_outside_the_loaders_path);
    g_autoptr(GArray) architectures = rl_cuda_architectures();
    for (guint i = 0; i < architectures->len; i++) {
        int architecture = g_array_index(architectures, int, i);
        g_autofree char *name = g_strdup_printf("/compile/cuda/sm_%d", architecture);
        if (g_test_thorough() || i == 0 || architecture == 90)
            g_test_add_data_func(name, GINT_TO_POINTER(architecture), test_cuda);
    }
#endif
    return g_test_run();
}
