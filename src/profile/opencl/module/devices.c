#include "profile/opencl/module/devices.h"

#include "profile/opencl/module/map.h"
#include "profile/sender.h"

#include <string.h>

enum {
    MAX_DEVICES = 256,
    MAX_NAME = 512,
    /* Properties of extensions that older headers lack. */
    PCI_BUS_INFO_KHR = 0x410F,
    PCI_BUS_ID_NV = 0x4008,
};

static RlMap identities; /* by cl_device_id */

cl_device_id rl_queue_device(cl_command_queue queue)
{
    cl_device_id device = NULL;
    rl_next.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    return device;
}

/* An integer of any width, or 0 where the device lacks it. */
static uint64_t property_of(cl_device_id device, cl_device_info property)
{
    cl_ulong value = 0;
    rl_next.clGetDeviceInfo(device, property, sizeof value, &value, NULL);
    return value;
}

static cl_uint position_in_platform(cl_device_id device)
{
    cl_platform_id platform = NULL;
    cl_device_id all[MAX_DEVICES] = {0};
    rl_next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    rl_next.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, all, NULL);
    cl_uint position = 0;
    while (position < MAX_DEVICES && all[position] != device)
        position++;
    return position;
}

/* Ranks may each see one GPU as their first, so the place on the bus is better than the position. */
static uint64_t identify(cl_device_id device, const char *name)
{
    cl_uint place[4] = {0};
    if (rl_next.clGetDeviceInfo(device, PCI_BUS_INFO_KHR, sizeof place, place, NULL) != CL_SUCCESS &&
        rl_next.clGetDeviceInfo(device, PCI_BUS_ID_NV, sizeof *place, place, NULL) != CL_SUCCESS)
        place[0] = position_in_platform(device);
    return rl_hash_bytes(rl_hash_bytes(0, name, strlen(name)), place, sizeof place);
}

uint64_t rl_device_announce(cl_device_id device)
{
    uint64_t identity = rl_map_get(&identities, rl_key_of(device)).number;
    if (identity)
        return identity;
    char name[MAX_NAME] = "", board[MAX_NAME] = "";
    rl_next.clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    rl_next.clGetDeviceInfo(device, CL_DEVICE_BOARD_NAME_AMD, sizeof board - 1, board, NULL);
    identity = identify(device, name);
    const uint64_t type = property_of(device, CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU);
    RL_SEND("device", name, identity, type == CL_DEVICE_TYPE_CPU, property_of(device, CL_DEVICE_HOST_UNIFIED_MEMORY),
            property_of(device, CL_DEVICE_MAX_COMPUTE_UNITS), property_of(device, CL_DEVICE_MAX_CLOCK_FREQUENCY),
            property_of(device, CL_DEVICE_GLOBAL_MEM_SIZE), property_of(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
            property_of(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV),
            property_of(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE) > 0);
    if (*board)
        RL_SEND("board", board, identity);
    rl_map_put(&identities, (RlMapEntry){rl_key_of(device), 1, .number = identity});
    return identity;
}
