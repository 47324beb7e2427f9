#include "profile/opencl/module/programs.h"

#include "profile/gpu_use.h"
#include "profile/opencl/module/map.h"
#include "profile/opencl/module/store.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A program is built or linked before it has kernels, which replaces the entry of an earlier one with its handle. */
static RlMap programs;

RlStoreOffset rl_program_find(cl_program program)
{
    return rl_map_get(&programs, rl_key_of(program)).number;
}

static RlStoreOffset store_text(const char *text, uint64_t *hash)
{
    *hash = rl_hash_bytes(*hash, text, strlen(text));
    return rl_store_add_text(text);
}

/* 0 if it has none. */
static RlStoreOffset store_source(cl_program program, uint64_t *hash)
{
    size_t size = 0;
    rl_next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = size > 1 ? calloc(size + 1, 1) : NULL;
    const bool is_read = source && rl_next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL) == 0;
    const RlStoreOffset offset = is_read && *source ? store_text(source, hash) : 0;
    free(source);
    return offset;
}

static RlStoreOffset store_headers(cl_uint count, const cl_program *sources, const char **names, uint64_t *hash)
{
    RlCapturedHeader headers[RL_CAPTURE_MAX_PARTS] = {0};
    if (count > RL_CAPTURE_MAX_PARTS || (count > 0 && (!sources || !names)))
        return 0;
    for (cl_uint i = 0; i < count; i++)
        headers[i] = (RlCapturedHeader){store_text(names[i] ? names[i] : "", hash), store_source(sources[i], hash)};
    return rl_store_add(headers, count * sizeof *headers);
}

static RlCapturedProgram *new_program(void)
{
    return rl_store_is_open() ? calloc(1, sizeof(RlCapturedProgram) + RL_CAPTURE_MAX_PARTS * sizeof(RlCapturedUnit))
                              : NULL;
}

/* Frees `captured`, which has no units if it is incomplete. */
static void remember(cl_program program, RlCapturedProgram *captured)
{
    const size_t size = sizeof *captured + captured->unit_count * sizeof *captured->units;
    const RlStoreOffset offset = captured->unit_count > 0 ? rl_store_add(captured, size) : 0;
    rl_map_put(&programs, (RlMapEntry){rl_key_of(program), 1, .number = offset});
    free(captured);
}

/* Before the build, whose callback may make kernels. */
static void remember_unit(cl_program program, const char *options, cl_uint header_count, const cl_program *headers,
                          const char **names)
{
    rl_announce_gpu_use(); /* a program may build before it has a queue */
    RlCapturedProgram *captured = program ? new_program() : NULL;
    if (!captured)
        return;
    char folder[PATH_MAX];
    RlCapturedUnit *unit = captured->units;
    unit->source = store_source(program, &captured->hash);
    unit->options = store_text(options ? options : "", &captured->hash);
    unit->folder = rl_store_add_text(getcwd(folder, sizeof folder) ? folder : "");
    unit->headers = store_headers(header_count, headers, names, &captured->hash);
    unit->header_count = header_count;
    captured->unit_count = unit->source && unit->options && unit->folder && unit->headers;
    remember(program, captured);
}

cl_int rl_clBuildProgram(cl_program program, cl_uint device_count, const cl_device_id *devices, const char *options,
                         RlBuildNotifier notify, void *data)
{
    remember_unit(program, options, 0, NULL, NULL);
    return rl_next.clBuildProgram(program, device_count, devices, options, notify, data);
}

cl_int rl_clCompileProgram(cl_program program, cl_uint device_count, const cl_device_id *devices, const char *options,
                           cl_uint header_count, const cl_program *headers, const char **names, RlBuildNotifier notify,
                           void *data)
{
    remember_unit(program, options, header_count, headers, names);
    return rl_next.clCompileProgram(program, device_count, devices, options, header_count, headers, names, notify,
                                    data);
}

static bool append_units(RlCapturedProgram *linked, cl_program input)
{
    const RlStoreOffset offset = rl_program_find(input);
    const RlCapturedProgram *part = offset ? rl_store_at(offset) : NULL;
    if (!part || linked->unit_count + part->unit_count > RL_CAPTURE_MAX_PARTS)
        return false;
    memcpy(linked->units + linked->unit_count, part->units, part->unit_count * sizeof *part->units);
    linked->unit_count += part->unit_count;
    linked->hash = rl_hash_bytes(linked->hash, &part->hash, sizeof part->hash);
    return true;
}

cl_program rl_clLinkProgram(cl_context context, cl_uint device_count, const cl_device_id *devices, const char *options,
                            cl_uint input_count, const cl_program *inputs, RlBuildNotifier notify, void *data,
                            cl_int *status)
{
    cl_program program =
        rl_next.clLinkProgram(context, device_count, devices, options, input_count, inputs, notify, data, status);
    RlCapturedProgram *linked = program ? new_program() : NULL;
    if (!linked)
        return program;
    cl_uint appended = 0;
    while (appended < input_count && append_units(linked, inputs[appended]))
        appended++;
    if (appended < input_count)
        linked->unit_count = 0;
    remember(program, linked);
    return program;
}
