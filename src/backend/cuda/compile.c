#include "backend/cuda/compile.h"

#include "backend/cuda/cache.h"
#include "backend/cuda/matrix.h"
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

void rl_cuda_describe_architecture(int architecture, RlBackendInfo *info)
{
    int target = nearest_target(architecture);
    rl_nvidia_describe(info, architecture, target);
    rl_cuda_describe_matrix(info, (RlCudaTarget){architecture, target, toolkit_version()});
}

static void load_builtins(void)
{
    g_autofree char *name =
        g_strdup_printf("libnvrtc-builtins.so.%d.%d", toolkit_version() / 100, toolkit_version() % 100);
    rl_os_load_beside((void (*)(void))nvrtcVersion, name, false);
}

static GBytes *take_code(nvrtcProgram program, bool native)
{
    size_t size = 0;
    (native ? nvrtcGetCUBINSize : nvrtcGetPTXSize)(program, &size);
    char *code = g_malloc0(size + 1);
    (native ? nvrtcGetCUBIN : nvrtcGetPTX)(program, code);
    return g_bytes_new_take(code, size + 1);
}

static void report_log(nvrtcProgram program, nvrtcResult result, GError **error)
{
    size_t size = 0;
    nvrtcGetProgramLogSize(program, &size);
    g_autofree char *log = g_malloc0(size + 1);
    nvrtcGetProgramLog(program, log);
    rl_fail(error, RL_ERROR_FAILED, "%s: %.600s", nvrtcGetErrorString(result), g_strstrip(log));
}

static GBytes *run_compiler(const char *text, const char *const *options, bool native, GError **error)
{
    load_builtins();
    nvrtcProgram program = NULL;
    nvrtcResult result = nvrtcCreateProgram(&program, text, "kernel", 0, NULL, NULL);
    if (result == NVRTC_SUCCESS)
        result = nvrtcCompileProgram(program, (int)g_strv_length((char **)options), options);
    GBytes *code = result == NVRTC_SUCCESS ? take_code(program, native) : NULL;
    if (!code)
        report_log(program, result, error);
    nvrtcDestroyProgram(&program);
    return code;
}

GBytes *rl_cuda_compile(const char *text, int architecture, GError **error)
{
    int target = nearest_target(architecture);
    if (!target) {
        rl_fail(error, RL_ERROR_UNSUPPORTED,
                "CUDA %d cannot compile for sm_%d; build with an older toolkit (11.8 reaches sm_35), or use OpenCL",
                toolkit_version() / 100, architecture);
        return NULL;
    }
    bool native = target == architecture;
    bool is_specific = rl_cuda_has_own_instructions((RlCudaTarget){architecture, target, toolkit_version()});
    g_autofree char *machine =
        g_strdup_printf("--gpu-architecture=%s_%d%s", native ? "sm" : "compute", target, is_specific ? "a" : "");
    g_autofree char *nvidia = g_strdup_printf("-DNVIDIA=%d", target);
    const char *options[] = {machine, nvidia, "-DHAS_FP64=1", target >= 53 ? "-DHAS_FP16=1" : "-DHAS_FP16=0", NULL};
    g_autofree char *joined = g_strjoinv(" ", (char **)options);
    g_autofree char *key = g_strdup_printf("%d %s\n%s", toolkit_version(), joined, text);
    GBytes *code = rl_cuda_cache_load(key);
    if (code)
        return code;
    code = run_compiler(text, options, native, error);
    if (code)
        rl_cuda_cache_store(key, code);
    return code;
}
