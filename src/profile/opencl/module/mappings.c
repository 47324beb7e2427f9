/* A map is a download, unless it discards the contents. The unmap of what may have been written is an upload. */
#include "profile/opencl/module/mappings.h"

#include "profile/opencl/module/commands.h"
#include "profile/opencl/module/map.h"
#include "profile/opencl/module/objects.h"

static RlMap mappings; /* whether each may be written */

bool rl_is_mapped(const void *host)
{
    return rl_map_get(&mappings, rl_key_of(host)).size > 0;
}

static RlQueued map_command(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, uint64_t bytes)
{
    return (RlQueued){flags & CL_MAP_WRITE_INVALIDATE_REGION ? NULL : "download", queue,
                      .blocked_since = rl_blocking_from(blocking), .bytes = bytes, .is_pinned = true};
}

static void *mapped(const RlQueued *map, void *host, cl_map_flags flags, cl_event *event)
{
    if (host)
        rl_map_put(&mappings, (RlMapEntry){rl_key_of(host), map->bytes, .number = flags != CL_MAP_READ});
    rl_queued_follow(map, host ? CL_SUCCESS : CL_MAP_FAILURE, event);
    return host;
}

static RlQueued unmap_command(cl_command_queue queue, const void *host)
{
    const RlMapEntry mapping = rl_map_take(&mappings, rl_key_of(host));
    return (RlQueued){mapping.number ? "upload" : NULL, queue, .bytes = mapping.size, .is_pinned = true};
}

void *rl_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                            size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event, cl_int *status)
{
    RlQueued map = map_command(queue, blocking, flags, size);
    void *host =
        rl_next.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, wait_count, waits, &map.event, status);
    return mapped(&map, host, flags, event);
}

void *rl_clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                           const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                           cl_uint wait_count, const cl_event *waits, cl_event *event, cl_int *status)
{
    RlQueued map = map_command(queue, blocking, flags, rl_image_region_bytes(image, region));
    void *host = rl_next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch, slice_pitch,
                                           wait_count, waits, &map.event, status);
    return mapped(&map, host, flags, event);
}

cl_int rl_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *host, cl_uint wait_count,
                                  const cl_event *waits, cl_event *event)
{
    RlQueued unmap = unmap_command(queue, host);
    return rl_queued_follow(
        &unmap, rl_next.clEnqueueUnmapMemObject(queue, memory, host, wait_count, waits, &unmap.event), event);
}

cl_int rl_clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer, size_t size,
                          cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    RlQueued map = map_command(queue, blocking, flags, size);
    const cl_int status = rl_next.clEnqueueSVMMap(queue, blocking, flags, pointer, size, wait_count, waits, &map.event);
    mapped(&map, status == CL_SUCCESS ? pointer : NULL, flags, event);
    return status;
}

cl_int rl_clEnqueueSVMUnmap(cl_command_queue queue, void *pointer, cl_uint wait_count, const cl_event *waits,
                            cl_event *event)
{
    RlQueued unmap = unmap_command(queue, pointer);
    return rl_queued_follow(&unmap, rl_next.clEnqueueSVMUnmap(queue, pointer, wait_count, waits, &unmap.event), event);
}
