/* The OpenCL back end and its libraries, as the registry lists them. Part of the program, so it uses nothing of OpenCL.
 */
#include "backend/library.h"
#include "os/system.h"

static const RlLibraryEntry libraries[] = {
    {RL_ROUTINE_MATMUL, RL_LIBRARY_MODULE("clblast", "CLBlast", "libclblast-dev"), .precisions = "fp32 and fp64"},
    {RL_ROUTINE_FFT, RL_LIBRARY_MODULE("vkfft", "VkFFT", "libvkfft-dev"), .precisions = "fp32 and fp64"},
    {0},
};

const RlBackendEntry rl_backend_opencl = {
    .name = "opencl",
    .module.file = "opencl",
    .module.title = "opencl module",
    .module.to_build = "install the OpenCL headers and loader (ocl-icd-opencl-dev)",
    .module.to_load = RL_ON_LINUX_OR_WINDOWS("it needs the OpenCL loader (ocl-icd-libopencl1)",
                                             "it needs OpenCL.dll, which comes with a GPU's driver"),
    .libraries = libraries,
};
