/* Built for the baseline: no code of a set may run before the processor is known to have it. */
#include "kernels/cpu/sets.h"

#include "kernels/cpu/tiles.h"
#include "os/processor.h"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#define WIDE_TYPES (1U << RL_TYPE_FP64 | 1U << RL_TYPE_FP32 | 1U << RL_TYPE_INT32)

#define ADD_SET(set, bytes, registers)                                                     \
    do {                                                                                   \
        extern RlCpuLookup rl_find_probe_kernel_##set, rl_find_workload_kernel_##set;      \
        sets[count++] = (RlCpuSet){.name = #set,                                           \
                                   .vector_bytes = (bytes),                                \
                                   .chains = RL_CHAINS_FOR(registers),                     \
                                   .types = WIDE_TYPES,                                    \
                                   .find_probe_kernel = rl_find_probe_kernel_##set,        \
                                   .find_workload_kernel = rl_find_workload_kernel_##set}; \
    } while (0)

/* Gives the last set a narrow type, if the processor has the extension and the compiler had it. */
#define ADD_NARROW(type, peak, is_present)               \
    do {                                                 \
        extern RlCpuFunction *const peak;                \
        if ((is_present) && (peak)) {                    \
            sets[count - 1].types |= 1U << (type);       \
            sets[count - 1].narrow_peaks[type] = (peak); \
        }                                                \
    } while (0)

#if defined(__x86_64__)
/* Compilers' own tests know these only in their latest versions. */
typedef struct {
    bool avx512_fp16, avx512_bf16, avx512_vnni, avx_vnni, amx, amx_fp16;
} Extensions;

static Extensions read_extensions(void)
{
    unsigned unused, ecx = 0, edx = 0, later_eax = 0;
    __get_cpuid_count(7, 0, &unused, &unused, &ecx, &edx);
    __get_cpuid_count(7, 1, &later_eax, &unused, &unused, &unused);
    return (Extensions){edx >> 23 & 1,
                        later_eax >> 5 & 1,
                        ecx >> 11 & 1,
                        later_eax >> 4 & 1,
                        edx >> 22 & edx >> 24 & edx >> 25 & 1,
                        later_eax >> 21 & 1};
}

static void add_tiles(RlCpuSet *set, RlType type, int bytes, RlCpuFunction *function)
{
    set->tensors[type] = function;
    set->matrix[type] = (RlMatrixInstruction){
        RL_TILE_ROWS, RL_TILE_ROW_BYTES / 4, RL_TILE_ROW_BYTES / bytes, 1, 1, .family = RL_FAMILY_AMX};
}
#endif

int rl_cpu_sets(RlCpuSet sets[RL_CPU_MAX_SETS])
{
    int count = 0;
#if defined(__x86_64__)
    Extensions has = read_extensions();
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (has_avx2 && __builtin_cpu_supports("avx512f")) {
        ADD_SET(avx512, 64, 32);
        ADD_NARROW(RL_TYPE_FP16, rl_peak_fp16_avx512, has.avx512_fp16);
        ADD_NARROW(RL_TYPE_BF16, rl_peak_bf16_avx512, has.avx512_bf16);
        ADD_NARROW(RL_TYPE_INT8, rl_peak_int8_avx512, has.avx512_vnni);
        ADD_NARROW(RL_TYPE_INT16, rl_peak_int16_avx512, has.avx512_vnni);
        if (has.amx && rl_tiles_bf16 && rl_os_offers_tiles()) {
            add_tiles(sets, RL_TYPE_BF16, 2, rl_tiles_bf16);
            add_tiles(sets, RL_TYPE_INT8, 1, rl_tiles_int8);
            if (has.amx_fp16)
                add_tiles(sets, RL_TYPE_FP16, 2, rl_tiles_fp16);
        }
    }
    if (has_avx2) {
        ADD_SET(avx2, 32, 16);
        ADD_NARROW(RL_TYPE_INT8, rl_peak_int8_avx2, has.avx_vnni);
        ADD_NARROW(RL_TYPE_INT16, rl_peak_int16_avx2, has.avx_vnni);
    } else if (__builtin_cpu_supports("avx")) {
        ADD_SET(avx, 32, 16);
    }
    ADD_SET(sse2, 16, 16);
#elif defined(__aarch64__)
    ADD_SET(neon, 16, 32);
    int sve_bytes = rl_os_arm_features().sve_bytes;
    ADD_NARROW(RL_TYPE_FP16, rl_peak_fp16_neon, rl_os_arm_features().fp16);
    ADD_NARROW(RL_TYPE_BF16, rl_peak_bf16_neon, rl_os_arm_features().bf16);
    ADD_NARROW(RL_TYPE_INT8, rl_peak_int8_neon, rl_os_arm_features().dot_product);
    if (sve_bytes == 32 || sve_bytes == 64) {
        extern RlCpuLookup rl_find_probe_kernel_sve256, rl_find_probe_kernel_sve512;
        sets[count++] = (RlCpuSet){"sve", sve_bytes, RL_CHAINS_FOR(32), WIDE_TYPES,
                                   .find_probe_kernel =
                                       sve_bytes == 32 ? rl_find_probe_kernel_sve256 : rl_find_probe_kernel_sve512};
    }
#elif defined(__ARM_NEON)
    ADD_SET(neon, 16, 16);
#else
    ADD_SET(generic, 16, 16);
#endif
    return count;
}

/* A narrow type has one shape: fused, with every chain, at the full width. */
static RlCpuFunction *find_narrow_peak(const RlCpuSet *set, const RlKernelSpec *spec)
{
    int type = rl_kernel_define(spec, "TYPE"), width = set->vector_bytes / (rl_type_is_integer(type) ? 4 : 2);
    bool fits = g_str_equal(spec->name, "peak") && type >= 0 && type < RL_TYPE_COUNT &&
                rl_kernel_define(spec, "FUSED") && rl_kernel_define(spec, "DOT") == (type == RL_TYPE_BF16) &&
                rl_kernel_define(spec, "CHAINS") == set->chains && rl_kernel_define(spec, "WIDTH") == width;
    return fits ? set->narrow_peaks[type] : NULL;
}

static RlCpuFunction *find_tensor(const RlCpuSet *set, const RlKernelSpec *spec)
{
    int type = rl_kernel_define(spec, "TYPE");
    return g_str_equal(spec->name, "tensor") && type >= 0 && type < RL_TYPE_COUNT ? set->tensors[type] : NULL;
}

RlCpuKernel rl_cpu_set_find(const RlCpuSet *set, const RlKernelSpec *spec)
{
    RlCpuKernel kernel = {find_narrow_peak(set, spec), .is_repeatable = true};
    if (!kernel.function)
        kernel.function = find_tensor(set, spec);
    if (!kernel.function)
        kernel = set->find_probe_kernel(spec);
    return kernel.function || !set->find_workload_kernel ? kernel : set->find_workload_kernel(spec);
}
