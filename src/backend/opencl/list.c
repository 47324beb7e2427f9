/* What the drivers report of each OpenCL device. */
#include "backend/matrix_pipes.h"
#include "backend/nvidia.h"
#include "backend/opencl/module.h"
#include "os/processor.h"

#include <string.h>

/* Properties of extensions that older headers lack. */
enum {
    PCI_BUS_INFO_KHR = 0x410F,
    PCI_BUS_ID_NV = 0x4008,
    PCI_SLOT_ID_NV = 0x4009,
    ASYNC_ENGINE_COUNT_NV = 0x4007,
    SUB_GROUP_SIZES_INTEL = 0x4108,
};

/* An integer property of any width, or 0 where the device lacks it. */
static cl_ulong number(cl_device_id device, cl_device_info property)
{
    cl_ulong value = 0;
    return clGetDeviceInfo(device, property, sizeof value, &value, NULL) == CL_SUCCESS ? value : 0;
}

char *rl_opencl_text(cl_device_id device, cl_device_info property)
{
    size_t size = 0;
    clGetDeviceInfo(device, property, 0, NULL, &size);
    char *text = g_malloc0(size + 1);
    clGetDeviceInfo(device, property, size, text, NULL);
    return g_strstrip(text);
}

bool rl_opencl_has_extension(cl_device_id device, const char *name)
{
    g_autofree char *text = rl_opencl_text(device, CL_DEVICE_EXTENSIONS);
    g_auto(GStrv) names = g_strsplit(text, " ", -1);
    return g_strv_contains((const char *const *)names, name);
}

char *rl_opencl_address(cl_device_id device)
{
    cl_uint place[4] = {0}; /* domain, bus, device, function */
    if (rl_opencl_has_extension(device, "cl_khr_pci_bus_info")) {
        clGetDeviceInfo(device, PCI_BUS_INFO_KHR, sizeof place, place, NULL);
    } else if (rl_opencl_has_extension(device, "cl_nv_device_attribute_query")) {
        place[1] = (cl_uint)number(device, PCI_BUS_ID_NV);
        place[2] = (cl_uint)number(device, PCI_SLOT_ID_NV);
    } else {
        return NULL;
    }
    return g_strdup_printf("%04x:%02x:%02x.%x", place[0], place[1], place[2], place[3]);
}

static bool is_cpu(cl_device_id device)
{
    return (number(device, CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU;
}

static int gpus_first(const void *a, const void *b)
{
    return is_cpu(*(const cl_device_id *)a) - is_cpu(*(const cl_device_id *)b);
}

GArray *rl_opencl_devices(void)
{
    GArray *devices = g_array_new(FALSE, TRUE, sizeof(cl_device_id));
    cl_uint platform_count = 0;
    clGetPlatformIDs(0, NULL, &platform_count);
    g_autofree cl_platform_id *platforms = g_new0(cl_platform_id, platform_count + 1);
    clGetPlatformIDs(platform_count, platforms, NULL);
    for (cl_uint i = 0; i < platform_count; i++) {
        cl_uint count = 0, first = devices->len;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS)
            continue;
        g_array_set_size(devices, first + count);
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, count, &g_array_index(devices, cl_device_id, first), NULL);
    }
    g_array_sort(devices, gpus_first);
    return devices;
}

/* A CPU runtime counts the machine's processors, but its threads stay inside this process's mask. */
static void describe_cpu(cl_device_id device, RlBackendInfo *info)
{
    int allowed = rl_os_affinity_count();
    if (allowed)
        info->units = MIN(info->units, allowed);
    info->capabilities |= RL_HAS_HARDWARE_UNITS;
    info->unit_threads = 1;
    info->sets[0].vector_bytes = (int)CLAMP(4 * number(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), 16, 64);
    info->sets[0].chains = 12;
}

int rl_opencl_nvidia_architecture(cl_device_id device)
{
    if (!rl_opencl_has_extension(device, "cl_nv_device_attribute_query"))
        return 0;
    return (int)(10 * number(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                 number(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
}

static void describe_nvidia(cl_device_id device, RlBackendInfo *info)
{
    int architecture = rl_opencl_nvidia_architecture(device);
    rl_nvidia_describe(info, architecture, architecture);
    info->integrated = number(device, CL_DEVICE_INTEGRATED_MEMORY_NV);
    rl_info_add_fact(info, "warp", (double)number(device, CL_DEVICE_WARP_SIZE_NV));
    rl_info_add_fact(info, "block.registers", (double)number(device, CL_DEVICE_REGISTERS_PER_BLOCK_NV));
    rl_info_add_fact(info, "copy-engines", (double)number(device, ASYNC_ENGINE_COUNT_NV));
}

/* AMD names the chip, as in "gfx908:sramecc+:xnack-", and keeps the product's name apart. */
static void describe_amd(cl_device_id device, RlBackendInfo *info)
{
    g_snprintf(info->architecture, sizeof info->architecture, "%.*s", (int)strcspn(info->name, ":"), info->name);
    g_autofree char *board = rl_opencl_text(device, CL_DEVICE_BOARD_NAME_AMD);
    if (*board)
        g_strlcpy(info->name, board, sizeof info->name);
    rl_info_add_fact(info, "warp", (double)number(device, CL_DEVICE_WAVEFRONT_WIDTH_AMD));
    rl_amd_describe_matrix(info, (int)number(device, CL_DEVICE_WAVEFRONT_WIDTH_AMD));
}

static void describe_intel_matrix(cl_device_id device, RlBackendInfo *info)
{
    size_t sizes[16] = {0};
    clGetDeviceInfo(device, SUB_GROUP_SIZES_INTEL, sizeof sizes, sizes, NULL);
    size_t smallest = sizes[0];
    for (size_t i = 1; i < G_N_ELEMENTS(sizes) && sizes[i]; i++)
        smallest = MIN(smallest, sizes[i]);
    rl_intel_describe_matrix(info, (int)smallest);
}

static RlBackendInfo describe(cl_device_id device, guint index)
{
    RlBackendInfo info = {
        .is_cpu = is_cpu(device),
        .integrated = number(device, CL_DEVICE_HOST_UNIFIED_MEMORY),
        .ecc = number(device, CL_DEVICE_ERROR_CORRECTION_SUPPORT),
        .has_link = true,
        .units = (int)number(device, CL_DEVICE_MAX_COMPUTE_UNITS),
        .unit_threads = 2048, /* OpenCL does not tell; this many fill a unit of any GPU */
        .block_threads = (int)number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .largest_buffer = number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .sets = {{.types = 1U << RL_TYPE_FP32 | 1U << RL_TYPE_INT32, .chains = 8}},
        .set_count = 1,
    };
    g_autofree char *name = rl_opencl_text(device, CL_DEVICE_NAME);
    g_snprintf(info.id, sizeof info.id, "opencl:%u", index);
    g_strlcpy(info.name, name, sizeof info.name);
    info.sets[0].types |= rl_opencl_has_extension(device, "cl_khr_fp64") ? 1U << RL_TYPE_FP64 : 0;
    info.sets[0].types |= rl_opencl_has_extension(device, "cl_khr_fp16") ? 1U << RL_TYPE_FP16 : 0;
    if (info.is_cpu)
        describe_cpu(device, &info);
    else if (rl_opencl_nvidia_architecture(device))
        describe_nvidia(device, &info);
    else if (rl_opencl_has_extension(device, "cl_amd_device_attribute_query"))
        describe_amd(device, &info);
    else if (rl_opencl_has_extension(device, "cl_intel_subgroup_matrix_multiply_accumulate"))
        describe_intel_matrix(device, &info);

    rl_info_add_fact(&info, "memory", (double)number(device, CL_DEVICE_GLOBAL_MEM_SIZE));
    rl_info_add_fact(&info, "block.threads", info.block_threads);
    rl_info_add_fact(&info, "block.shared", (double)number(device, CL_DEVICE_LOCAL_MEM_SIZE));
    if (!info.is_cpu) /* whose nominal clock is far from the one under load */
        rl_info_add_fact(&info, "clock", 1e6 * (double)number(device, CL_DEVICE_MAX_CLOCK_FREQUENCY));

    g_autofree char *version = rl_opencl_text(device, CL_DEVICE_VERSION);
    g_autofree char *driver = rl_opencl_text(device, CL_DRIVER_VERSION);
    g_autofree char *address = rl_opencl_address(device);
    rl_info_add_condition(&info, "runtime", "%s, driver %s", version, driver);
    g_snprintf(info.identity, sizeof info.identity, "opencl, %.80s, %d units, ECC %s, at %s, on %.64s, %s", info.name,
               info.units, info.ecc ? "on" : "off", address ? address : info.id, g_get_host_name(), version);
    return info;
}

bool rl_opencl_list(GArray *infos, GError **error)
{
    g_autoptr(GArray) devices = rl_opencl_devices();
    for (guint i = 0; i < devices->len; i++) {
        RlBackendInfo info = describe(g_array_index(devices, cl_device_id, i), i);
        g_array_append_val(infos, info);
    }
    return devices->len > 0 ||
           rl_fail(error, RL_ERROR_UNSUPPORTED,
                   "no OpenCL platform has a device; install your GPU's OpenCL driver, or pocl-opencl-icd for the CPU");
}
