/* The program's buffers, images, samplers and shared virtual memory. A kernel's argument is only bytes: these tell
 * which are handles. */
#pragma once

#include "profile/opencl/capture.h"
#include "profile/opencl/module/layer.h"

/* 0 unless it is a live buffer or image. */
uint64_t rl_memory_size(cl_mem memory);

/* Both give an integer of any width, or 0. */
uint64_t rl_memory_property(cl_mem memory, cl_mem_info property);
uint64_t rl_image_property(cl_mem image, cl_image_info property);

/* `region` may be NULL, in a call that the driver will refuse. */
uint64_t rl_region_volume(const size_t *region);
uint64_t rl_image_region_bytes(cl_mem image, const size_t *region);

/* False unless it is a sampler. */
bool rl_sampler_describe(cl_sampler sampler, RlCapturedArgument *argument);

/* From the pointer to the end of its allocation; 0 if clSVMAlloc() did not give it. */
uint64_t rl_svm_bytes_from(const void *pointer);
