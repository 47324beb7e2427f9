/* The program's kernels and their arguments, which OpenCL does not give back. */
#pragma once

#include "profile/opencl/capture.h"
#include "profile/opencl/module/layer.h"

typedef struct {
    size_t size; /* 0 until it is set */
    void *value; /* NULL for local memory, or for no buffer */
    bool is_svm; /* `value` holds a pointer */
} RlKernelArgument;

/* As with the kernel itself, only one thread at a time may set its arguments. */
typedef struct {
    _Atomic unsigned references; /* the program's */
    _Atomic bool is_announced;
    char *name;
    uint64_t number;       /* from its name and its program's sources; never 0 */
    RlStoreOffset program; /* or 0 */
    cl_uint argument_count;
    RlKernelArgument arguments[];
} RlKernelState;

/* NULL for a handle that is no kernel. */
RlKernelState *rl_kernel_find(cl_kernel kernel);

/* The argument as a handle or a pointer, or NULL if it has another size. */
void *rl_argument_pointer(const RlKernelArgument *argument);

/* The bytes of the buffer, image or shared virtual memory that it names, or 0. */
uint64_t rl_argument_memory_size(const RlKernelArgument *argument);
