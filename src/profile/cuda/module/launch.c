#include "profile/cuda/module/launch.h"

#include "profile/cuda/events.h"
#include "profile/cuda/module/pageable.h"
#include "profile/cuda/module/signature.h"
#include "profile/sender.h"

#include <fnmatch.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    KERNEL_SLOTS = 2048,
    MAX_ARGUMENTS = 48,
    MAX_ARGUMENT_WORDS = 4096, /* CUDA allows 32764 bytes */
};

typedef struct {
    CUfunction handle;
    uint64_t name_hash;
    uint32_t generation;
    bool skipped;
    uint16_t argument_sizes[MAX_ARGUMENTS + 1]; /* ends in 0 */
} Kernel;

static _Atomic uint32_t generation = 1;

void rl_launch_forget_kernels(void)
{
    generation++;
}

/* These wait for other devices, so they would never end if they ran alone. */
static bool is_skipped(const char *name)
{
    const char *const patterns[] = {"*nccl*", "*nvshmem*", "*cross_device_reduce*", getenv(RL_PROFILE_SKIP)};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (patterns[i] && fnmatch(patterns[i], name, FNM_CASEFOLD | FNM_EXTMATCH) == 0)
            return true;
    return false;
}

/* A launch takes either kind of handle, and only trying tells which it is. */
static size_t argument_size(CUfunction handle, size_t index)
{
    size_t offset, size = 0;
    if (cuFuncGetParamInfo(handle, index, &offset, &size) == CUDA_ERROR_INVALID_HANDLE)
        cuKernelGetParamInfo((CUkernel)handle, index, &offset, &size);
    return size;
}

static Kernel describe_kernel(CUfunction handle, const char *name)
{
    Kernel kernel = {.handle = handle, .generation = generation, .skipped = is_skipped(name)};
    for (; *name; name++)
        kernel.name_hash = rl_signature_mix(kernel.name_hash, (unsigned char)*name);
    for (size_t i = 0; i < MAX_ARGUMENTS && (kernel.argument_sizes[i] = argument_size(handle, i)); i++)
        continue;
    return kernel;
}

static Kernel find_kernel(CUfunction handle, const char *name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Kernel cache[KERNEL_SLOTS];
    Kernel *slot = &cache[rl_signature_mix(0, (uintptr_t)handle) % KERNEL_SLOTS];
    pthread_mutex_lock(&lock);
    if (slot->handle != handle || slot->generation != generation)
        *slot = describe_kernel(handle, name);
    const Kernel kernel = *slot;
    pthread_mutex_unlock(&lock);
    return kernel;
}

static cuLaunchKernel_params read_parameters(CUpti_CallbackId id, const void *given)
{
    cuLaunchKernel_params launch = {0};
    if (id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx || id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz) {
        const cuLaunchKernelEx_params *extended = given;
        const CUlaunchConfig *config = extended->config;
        if (config)
            launch = (cuLaunchKernel_params){
                extended->f,       config->gridDimX,       config->gridDimY,  config->gridDimZ,
                config->blockDimX, config->blockDimY,      config->blockDimZ, config->sharedMemBytes,
                config->hStream,   extended->kernelParams, extended->extra};
    } else if (id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel || id == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz) {
        launch = *(const cuLaunchKernel_params *)given;
    } else {
        memcpy(&launch, given, sizeof(cuLaunchCooperativeKernel_params)); /* the same, without `extra` */
    }
    return launch;
}

typedef struct {
    const void *bytes;
    size_t size;
} Packed;

/* Empty unless the arguments are given as one buffer. */
static Packed packed_arguments(void **extra)
{
    const void *buffer = NULL;
    const size_t *size = NULL;
    for (; extra && extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            buffer = extra[1];
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE)
            size = extra[1];
    }
    return buffer && size ? (Packed){buffer, *size} : (Packed){0};
}

bool rl_launch_read(CUpti_CallbackId id, const CUpti_CallbackData *call, RlLaunchKey *key)
{
    const cuLaunchKernel_params launch = read_parameters(id, call->functionParams);
    if (!launch.f || !call->symbolName || !call->context)
        return false;
    const Kernel kernel = find_kernel(launch.f, call->symbolName);
    const unsigned shape[] = {launch.gridDimX,  launch.gridDimY,  launch.gridDimZ,      launch.blockDimX,
                              launch.blockDimY, launch.blockDimZ, launch.sharedMemBytes};
    key->shape = key->kernel = rl_signature_mix(kernel.name_hash, (uintptr_t)call->context);
    for (size_t i = 0; i < sizeof shape / sizeof *shape; i++)
        key->shape = rl_signature_mix(key->shape, shape[i]);
    const Packed packed = packed_arguments(launch.extra);
    key->signature = rl_signature_add_argument(rl_signature_mix(key->shape, 1), packed.bytes, packed.size);
    for (size_t i = 0; launch.kernelParams && kernel.argument_sizes[i] && launch.kernelParams[i]; i++)
        key->signature = rl_signature_add_argument(key->signature, launch.kernelParams[i], kernel.argument_sizes[i]);
    return !kernel.skipped;
}

/* Only CUDA's allocations have an id. */
static bool is_from_cuda(uint64_t address)
{
    CUpointer_attribute which = CU_POINTER_ATTRIBUTE_BUFFER_ID;
    unsigned long long id = 0;
    void *result = &id;
    return cuPointerGetAttributes(1, &which, &result, address) == CUDA_SUCCESS && id != 0;
}

/* Returns the new number of words. */
static size_t append_words(uint64_t *words, size_t count, Packed argument)
{
    const size_t whole = argument.size / sizeof *words;
    if (whole == 0 || count + whole > MAX_ARGUMENT_WORDS)
        return count;
    memcpy(words + count, argument.bytes, whole * sizeof *words);
    return count + whole;
}

bool rl_launch_has_pageable_pointer(CUpti_CallbackId id, const CUpti_CallbackData *call)
{
    static uint64_t words[MAX_ARGUMENT_WORDS];
    const cuLaunchKernel_params launch = read_parameters(id, call->functionParams);
    size_t count = append_words(words, 0, packed_arguments(launch.extra));
    for (size_t i = 0, size; launch.kernelParams && (size = argument_size(launch.f, i)) && launch.kernelParams[i]; i++)
        count = append_words(words, count, (Packed){launch.kernelParams[i], size});
    return rl_pageable_is_addressed(words, count, is_from_cuda);
}

static int attribute(CUfunction handle, CUfunction_attribute which, CUdevice device)
{
    int value = 0;
    if (cuFuncGetAttribute(&value, which, handle) == CUDA_ERROR_INVALID_HANDLE)
        cuKernelGetAttribute(&value, which, (CUkernel)handle, device);
    return value;
}

void rl_launch_send(CUpti_CallbackId id, const CUpti_CallbackData *call, CUdevice device, uint32_t variant)
{
    const cuLaunchKernel_params launch = read_parameters(id, call->functionParams);
    const uint64_t name = 1; /* no address, and so free for one use at a time */
    uint32_t stream = 0;
    cuptiGetStreamIdEx(call->context, launch.hStream, strstr(call->functionName, "_ptsz") != NULL, &stream);
    RL_SEND("name", call->symbolName, name);
    RL_SEND("kernel", NULL, device, stream, 0, 0, name, launch.gridDimX, launch.gridDimY, launch.gridDimZ,
            launch.blockDimX, launch.blockDimY, launch.blockDimZ,
            attribute(launch.f, CU_FUNC_ATTRIBUTE_NUM_REGS, device),
            attribute(launch.f, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, device) + launch.sharedMemBytes, variant, true, 0);
}
