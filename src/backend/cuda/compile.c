#include "backend/cuda/compile.h"

#include "backend/nvidia.h"
#include "os/beside.h"

#include <nvrtc.h>

GArray *rl_cuda_architectures(void)
{
    int count = 0;
    nvrtcGetNumSupportedArchs(&count);
    GArray *architectures = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(int)), count);
    nvrtcGetSupportedArchs(&g_array_index(architectures, int, 0));
    return architectures;
}

/* The newest architecture that the toolkit knows and the device runs, or 0. */
static int nearest_target(int architecture)
{
    g_autoptr(GArray) known = rl_cuda_architectures();
    int target = 0;
    for (guint i = 0; i < known->len && g_array_index(known, int, i) <= architecture; i++)
        target = g_array_index(known, int, i);
    return target;
}

/* 1204 for 12.4. */
static int toolkit_version(void)
{
    int major = 0, minor = 0;
    nvrtcVersion(&major, &minor);
    return 100 * major + minor;
}

static bool has_warpgroups(int architecture)
{
    return architecture == 90 && toolkit_version() >= 1200;
}

/* Only the types whose peak our instructions reach: from Hopper on, data-centre chips need their own for that. */
static unsigned tensor_types(int architecture, int target)
{
    unsigned types = target == 80 || target == 90 || target == 100 ? 1U << RL_TYPE_FP64 : 0;
    if (architecture >= 90 && architecture < 120 && !has_warpgroups(architecture))
        return types;
    types |= target >= 70 ? 1U << RL_TYPE_FP16 : 0;
    types |= target >= 75 ? 1U << RL_TYPE_INT8 : 0;
    types |= target >= 80 ? 1U << RL_TYPE_BF16 | 1U << RL_TYPE_TF32 : 0;
    types |= has_warpgroups(architecture) || (target >= 89 && toolkit_version() >= 1204) ? 1U << RL_TYPE_FP8 : 0;
    return types;
}

/* The wgmma or mma that kernels/tensor.cl chooses. */
static RlMatrixInstruction matrix_instruction(RlType type, int architecture, int target)
{
    if (type == RL_TYPE_FP64)
        return target >= 90 ? (RlMatrixInstruction){16, 8, 8, 32, .unit_blocks = 2}
                            : (RlMatrixInstruction){8, 8, 4, 32, .unit_blocks = 2};
    int k = type == RL_TYPE_TF32 ? 8 : type == RL_TYPE_FP16 || type == RL_TYPE_BF16 ? 16 : 32;
    if (has_warpgroups(architecture))
        return (RlMatrixInstruction){64, 256, k, 128, .unit_blocks = 1};
    if (target >= 80)
        return (RlMatrixInstruction){16, 8, k, 32, .unit_blocks = 2};
    if (type == RL_TYPE_INT8)
        return (RlMatrixInstruction){8, 8, 16, 32, .unit_blocks = 2};
    /* On Volta, each eight threads of a warp have a product of their own. */
    return target >= 75 ? (RlMatrixInstruction){16, 8, 8, 32, .unit_blocks = 2}
                        : (RlMatrixInstruction){8, 8, 4, 8, .unit_blocks = 2};
}

void rl_cuda_describe_architecture(int architecture, RlBackendInfo *info)
{
    int target = nearest_target(architecture);
    rl_nvidia_describe(info, architecture, target);
    unsigned types = tensor_types(architecture, target);
    for (RlType type = 0; type < RL_TYPE_COUNT; type++)
        if (types & 1U << type)
            info->matrix[type] = matrix_instruction(type, architecture, target);
}

static void load_builtins(void)
{
    g_autofree char *name =
        g_strdup_printf("libnvrtc-builtins.so.%d.%d", toolkit_version() / 100, toolkit_version() % 100);
    rl_os_load_beside((void (*)(void))nvrtcVersion, name, false);
}

static char *take_code(nvrtcProgram program, bool native)
{
    size_t size = 0;
    (native ? nvrtcGetCUBINSize : nvrtcGetPTXSize)(program, &size);
    char *code = g_malloc0(size + 1);
    (native ? nvrtcGetCUBIN : nvrtcGetPTX)(program, code);
    return code;
}

static void report_log(nvrtcProgram program, nvrtcResult result, GError **error)
{
    size_t size = 0;
    nvrtcGetProgramLogSize(program, &size);
    g_autofree char *log = g_malloc0(size + 1);
    nvrtcGetProgramLog(program, log);
    rl_fail(error, RL_ERROR_FAILED, "%s: %.600s", nvrtcGetErrorString(result), g_strstrip(log));
}

char *rl_cuda_compile(const char *text, int architecture, GError **error)
{
    int target = nearest_target(architecture);
    if (!target) {
        rl_fail(error, RL_ERROR_UNSUPPORTED,
                "CUDA %d cannot compile for sm_%d; build with an older toolkit (11.8 reaches sm_35), or use OpenCL",
                toolkit_version() / 100, architecture);
        return NULL;
    }
    bool native = target == architecture;
    g_autofree char *machine = g_strdup_printf("--gpu-architecture=%s_%d%s", native ? "sm" : "compute", target,
                                               has_warpgroups(architecture) ? "a" : "");
    g_autofree char *nvidia = g_strdup_printf("-DNVIDIA=%d", target);
    const char *options[] = {machine, nvidia, "-DHAS_FP64=1", target >= 53 ? "-DHAS_FP16=1" : "-DHAS_FP16=0"};
    load_builtins();
    nvrtcProgram program = NULL;
    nvrtcResult result = nvrtcCreateProgram(&program, text, "kernel", 0, NULL, NULL);
    if (result == NVRTC_SUCCESS)
        result = nvrtcCompileProgram(program, G_N_ELEMENTS(options), options);
    char *code = result == NVRTC_SUCCESS ? take_code(program, native) : NULL;
    if (!code)
        report_log(program, result, error);
    nvrtcDestroyProgram(&program);
    return code;
}
