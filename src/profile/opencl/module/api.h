/* OpenCL's calls of every version, and its table of them. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>

#define RL_EXPORT __attribute__((visibility("default")))

typedef void(CL_CALLBACK *RlBuildNotifier)(cl_program program, void *data);
typedef void(CL_CALLBACK *RlSvmFreer)(cl_command_queue queue, cl_uint count, void *pointers[], void *data);

enum {
    RL_DISPATCH_ENTRIES = sizeof(cl_icd_dispatch) / sizeof(void *)
};
