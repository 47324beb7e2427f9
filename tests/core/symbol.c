/* The labels and families of kernels, on names as libraries and compilers write them. */
#include "core/symbol.h"
#include "core/family.h"
#include "tests/support/support.h"

static void test_known_names(void)
{
    static const struct {
        const char *name, *label, *family;
    } cases[] = {
        {"void at::native::vectorized_elementwise_kernel<8, at::native::CUDAFunctor_add<c10::BFloat16>, "
         "std::array<char*, 3ul> >(int, at::native::CUDAFunctor_add<c10::BFloat16>, std::array<char*, 3ul>)",
         "add", "elementwise"},
        {"void at::native::reduce_kernel<512, 1, at::native::ReduceOp<float, at::native::MeanOps<float, float, float, "
         "float>, unsigned int, float, 4, 4> >(int)",
         "mean", "reduction"},
        {"nvjet_sm90_tst_256x128_64x4_1x2_h_bz_coopA_NNT", "nvjet_sm90_tst_256x128", "matmul"},
        {"void cutlass::Kernel2<cutlass_80_tensorop_s16816gemm_bf16_64x64_64x6_nt_align8>(int)",
         "cutlass_80_tensorop_s16816gemm_bf16", "matmul"},
        {"sm90_xmma_fprop_implicit_gemm_bf16bf16_bf16f32_f32_nhwckrsc_nhwc_tilesize128x128x64",
         "sm90_xmma_fprop_implicit_gemm", "convolution"},
        {"_ZN17cutlass__5x_cudnn6KernelINS_4conv6kernel23ImplicitGemmConvolutionINS1_11threadblock22ImplicitGemm",
         "implicit_gemm_convolution", "convolution"},
        {"void flash::flash_fwd_kernel<Flash_fwd_kernel_traits<128, 128, 64>, false>(Flash_fwd_params)",
         "flash_fwd_kernel", "attention"},
        {"void at::native::(anonymous namespace)::vectorized_layer_norm_kernel<float, float, false>(int, float)",
         "vectorized_layer_norm_kernel", "norm"},
        {"triton_poi_fused_addmm_gelu_0", "triton_poi_fused_addmm_gelu_0", "elementwise"},
        {"ncclDevKernel_AllReduce_Sum_f32_RING_LL(ncclDevKernelArgsStorage<4096ul>)",
         "ncclDevKernel_AllReduce_Sum_f32_RING", "collective"},
        {"void triad<double>(double*, double const*, unsigned long)", "triad<double>", "elementwise"},
        {"[memset]", "[memset]", "copy"},
        /* A word within another is no clue. */
        {"summarise_command(float*)", "summarise_command", "other"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *label = rl_kernel_label(cases[i].name);
        g_assert_cmpstr(label, ==, cases[i].label);
        g_assert_cmpstr(rl_family_names[rl_kernel_family(cases[i].name)], ==, cases[i].family);
    }
}

static void test_any_name_gets_a_short_label(void)
{
    g_autofree char *endless = g_strnfill(100000, 'x'), *nested = g_strnfill(100000, '<');
    const char *const names[] = {"<", ">>(", "::", "_Z", "_ZN99999999999999999999a", "a<", "\xff\xfe", endless, nested};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *label = rl_kernel_label(names[i]);
        g_assert_true(g_utf8_validate(label, -1, NULL));
        assert_between(g_utf8_strlen(label, -1), 1, RL_LABEL_WIDTH);
        g_assert_cmpint(rl_kernel_family(names[i]), ==, RL_KERNEL_FAMILY_OTHER);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/symbol/known-names", test_known_names);
    g_test_add_func("/symbol/any-name", test_any_name_gets_a_short_label);
    return g_test_run();
}
