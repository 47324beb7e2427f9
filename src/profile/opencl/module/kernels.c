#include "profile/opencl/module/kernels.h"

#include "profile/opencl/module/map.h"
#include "profile/opencl/module/objects.h"
#include "profile/opencl/module/programs.h"
#include "profile/opencl/module/store.h"

#include <stdlib.h>
#include <string.h>

static RlMap kernels;

RlKernelState *rl_kernel_find(cl_kernel kernel)
{
    return rl_map_get(&kernels, rl_key_of(kernel)).pointer;
}

void *rl_argument_pointer(const RlKernelArgument *argument)
{
    return argument->value && argument->size == sizeof(void *) ? *(void **)argument->value : NULL;
}

uint64_t rl_argument_memory_size(const RlKernelArgument *argument)
{
    void *pointer = rl_argument_pointer(argument);
    if (!pointer)
        return 0;
    return argument->is_svm ? rl_svm_bytes_from(pointer) : rl_memory_size(pointer);
}

static void forget(cl_kernel kernel)
{
    RlKernelState *state = rl_map_take(&kernels, rl_key_of(kernel)).pointer;
    if (!state)
        return;
    for (cl_uint i = 0; i < state->argument_count; i++)
        free(state->arguments[i].value);
    free(state->name);
    free(state);
}

static cl_kernel remember(cl_kernel kernel, RlStoreOffset program)
{
    cl_uint count = 0;
    size_t name_size = 0;
    if (!kernel || rl_next.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL) ||
        rl_next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &name_size))
        return kernel;
    RlKernelState *state = calloc(1, sizeof *state + count * sizeof *state->arguments);
    char *name = calloc(name_size + 1, 1);
    if (!state || !name) {
        free(state);
        free(name);
        return kernel;
    }
    rl_next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name_size, name, NULL);
    const uint64_t sources = program ? ((const RlCapturedProgram *)rl_store_at(program))->hash : 0;
    state->references = 1;
    state->name = name;
    state->number = rl_hash_bytes(sources, name, name_size) | 1;
    state->program = program;
    state->argument_count = count;
    forget(kernel);
    rl_map_put(&kernels, (RlMapEntry){rl_key_of(kernel), 1, .pointer = state});
    return kernel; /* NOLINT(clang-analyzer-unix.Malloc): the map holds it */
}

cl_kernel rl_clCreateKernel(cl_program program, const char *name, cl_int *status)
{
    return remember(rl_next.clCreateKernel(program, name, status), rl_program_find(program));
}

cl_int rl_clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel *made, cl_uint *count_out)
{
    cl_uint count = 0;
    const cl_int status = rl_next.clCreateKernelsInProgram(program, room, made, &count);
    if (status != CL_SUCCESS)
        return status;
    for (cl_uint i = 0; made && i < count; i++)
        remember(made[i], rl_program_find(program));
    if (count_out)
        *count_out = count;
    return status;
}

static void set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value, bool is_svm)
{
    RlKernelState *state = rl_kernel_find(kernel);
    if (!state || index >= state->argument_count)
        return;
    RlKernelArgument *argument = &state->arguments[index];
    free(argument->value);
    void *copy = value ? malloc(size) : NULL;
    if (copy)
        memcpy(copy, value, size);
    *argument = (RlKernelArgument){value && !copy ? 0 : size, copy, is_svm};
}

cl_kernel rl_clCloneKernel(cl_kernel original, cl_int *status)
{
    const RlKernelState *state = rl_kernel_find(original);
    cl_kernel clone = remember(rl_next.clCloneKernel(original, status), state ? state->program : 0);
    for (cl_uint i = 0; state && i < state->argument_count; i++)
        set_argument(clone, i, state->arguments[i].size, state->arguments[i].value, state->arguments[i].is_svm);
    return clone;
}

cl_int rl_clRetainKernel(cl_kernel kernel)
{
    RlKernelState *state = rl_kernel_find(kernel);
    if (state)
        state->references++;
    return rl_next.clRetainKernel(kernel);
}

cl_int rl_clReleaseKernel(cl_kernel kernel)
{
    RlKernelState *state = rl_kernel_find(kernel);
    if (state && --state->references == 0)
        forget(kernel);
    return rl_next.clReleaseKernel(kernel);
}

cl_int rl_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    const cl_int status = rl_next.clSetKernelArg(kernel, index, size, value);
    if (status == CL_SUCCESS)
        set_argument(kernel, index, size, value, false);
    return status;
}

cl_int rl_clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    const cl_int status = rl_next.clSetKernelArgSVMPointer(kernel, index, pointer);
    if (status == CL_SUCCESS)
        set_argument(kernel, index, sizeof pointer, &pointer, true);
    return status;
}
