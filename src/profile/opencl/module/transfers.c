/* Reads, writes, copies, fills and migrations. */
#include "profile/opencl/module/commands.h"
#include "profile/opencl/module/mappings.h"
#include "profile/opencl/module/objects.h"

/* The last three parameters of every one of these calls. */
#define EVENTS cl_uint wait_count, const cl_event *waits, cl_event *event

/* Makes the call with the layer's own event, and follows it as `described`. */
#define ISSUE(described, call, ...) \
    RlQueued command = described;   \
    return rl_queued_follow(&command, rl_next.call(queue, __VA_ARGS__, wait_count, waits, &command.event), event)

static RlQueued with_host(const char *word, cl_command_queue queue, uint64_t bytes, const void *host, cl_bool blocking)
{
    return (RlQueued){word, queue, .blocked_since = rl_blocking_from(blocking), .bytes = bytes,
                      .is_pinned = rl_is_mapped(host)};
}

static RlQueued on_device(const char *word, cl_command_queue queue, uint64_t bytes)
{
    return (RlQueued){word, queue, .bytes = bytes};
}

cl_int rl_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                              void *host, EVENTS)
{
    ISSUE(with_host("download", queue, size, host, blocking), clEnqueueReadBuffer, buffer, blocking, offset, size,
          host);
}

cl_int rl_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                               const void *host, EVENTS)
{
    ISSUE(with_host("upload", queue, size, host, blocking), clEnqueueWriteBuffer, buffer, blocking, offset, size, host);
}

cl_int rl_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                              size_t size, EVENTS)
{
    ISSUE(on_device("copy", queue, size), clEnqueueCopyBuffer, from, to, from_offset, to_offset, size);
}

cl_int rl_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                              size_t offset, size_t size, EVENTS)
{
    ISSUE(on_device("fill", queue, size), clEnqueueFillBuffer, buffer, pattern, pattern_size, offset, size);
}

cl_int rl_clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                                  const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                                  size_t host_row, size_t host_slice, void *host, EVENTS)
{
    ISSUE(with_host("download", queue, rl_region_volume(region), host, blocking), clEnqueueReadBufferRect, buffer,
          blocking, origin, host_origin, region, row, slice, host_row, host_slice, host);
}

cl_int rl_clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                                   const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                                   size_t host_row, size_t host_slice, const void *host, EVENTS)
{
    ISSUE(with_host("upload", queue, rl_region_volume(region), host, blocking), clEnqueueWriteBufferRect, buffer,
          blocking, origin, host_origin, region, row, slice, host_row, host_slice, host);
}

cl_int rl_clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                                  const size_t *to_origin, const size_t *region, size_t from_row, size_t from_slice,
                                  size_t to_row, size_t to_slice, EVENTS)
{
    ISSUE(on_device("copy", queue, rl_region_volume(region)), clEnqueueCopyBufferRect, from, to, from_origin, to_origin,
          region, from_row, from_slice, to_row, to_slice);
}

cl_int rl_clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                             const size_t *region, size_t row, size_t slice, void *host, EVENTS)
{
    ISSUE(with_host("download", queue, rl_image_region_bytes(image, region), host, blocking), clEnqueueReadImage, image,
          blocking, origin, region, row, slice, host);
}

cl_int rl_clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                              const size_t *region, size_t row, size_t slice, const void *host, EVENTS)
{
    ISSUE(with_host("upload", queue, rl_image_region_bytes(image, region), host, blocking), clEnqueueWriteImage, image,
          blocking, origin, region, row, slice, host);
}

cl_int rl_clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                             const size_t *to_origin, const size_t *region, EVENTS)
{
    ISSUE(on_device("copy", queue, rl_image_region_bytes(from, region)), clEnqueueCopyImage, from, to, from_origin,
          to_origin, region);
}

cl_int rl_clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *colour, const size_t *origin,
                             const size_t *region, EVENTS)
{
    ISSUE(on_device("fill", queue, rl_image_region_bytes(image, region)), clEnqueueFillImage, image, colour, origin,
          region);
}

cl_int rl_clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                                     const size_t *region, size_t offset, EVENTS)
{
    ISSUE(on_device("copy", queue, rl_image_region_bytes(image, region)), clEnqueueCopyImageToBuffer, image, buffer,
          origin, region, offset);
}

cl_int rl_clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                     const size_t *origin, const size_t *region, EVENTS)
{
    ISSUE(on_device("copy", queue, rl_image_region_bytes(image, region)), clEnqueueCopyBufferToImage, buffer, image,
          offset, origin, region);
}

static RlQueued migration(cl_command_queue queue, cl_uint count, const cl_mem *memories, cl_mem_migration_flags flags)
{
    RlQueued command = {flags & CL_MIGRATE_MEM_OBJECT_HOST ? "download" : "upload", queue, .is_pinned = true};
    for (cl_uint i = 0; memories && i < count; i++)
        command.bytes += rl_memory_size(memories[i]);
    if (flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
        command.word = NULL;
    return command;
}

cl_int rl_clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *memories,
                                     cl_mem_migration_flags flags, EVENTS)
{
    ISSUE(migration(queue, count, memories, flags), clEnqueueMigrateMemObjects, count, memories, flags);
}

static RlQueued svm_copy(cl_command_queue queue, const void *to, const void *from, size_t size, cl_bool blocking)
{
    const bool is_to_device = rl_svm_bytes_from(to) > 0, is_from_device = rl_svm_bytes_from(from) > 0;
    const char *word = is_to_device == is_from_device ? "copy" : is_to_device ? "upload" : "download";
    return with_host(word, queue, size, is_to_device ? from : to, blocking);
}

cl_int rl_clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void *to, const void *from, size_t size, EVENTS)
{
    ISSUE(svm_copy(queue, to, from, size, blocking), clEnqueueSVMMemcpy, blocking, to, from, size);
}

cl_int rl_clEnqueueSVMMemFill(cl_command_queue queue, void *pointer, const void *pattern, size_t pattern_size,
                              size_t size, EVENTS)
{
    ISSUE(on_device("fill", queue, size), clEnqueueSVMMemFill, pointer, pattern, pattern_size, size);
}
