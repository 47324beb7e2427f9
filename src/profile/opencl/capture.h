/* A captured launch: all that is needed to run it again. Captures lie in the store, a file in the launcher's memory
 * that the layer fills and the replayer reads. It has no name on any disk, and ends with the last of those processes.
 */
#pragma once

#include <stdint.h>

#define RL_STORE_NAME "roofline-opencl"

enum {
    RL_STORE_DESCRIPTION_BYTES = 64 << 20, /* the header, sources and records; the contents of buffers follow */
    RL_STORE_MOST_DATA_BYTES = 1 << 30,
    RL_CAPTURE_MAX_ARGUMENTS = 256,
    RL_CAPTURE_MAX_PARTS = 256, /* the units of a program, or the headers of a unit */
};

/* From the start of the store. 0 stands for nothing. */
typedef uint64_t RlStoreOffset;

/* The bytes that are taken in each of the two areas. */
typedef struct {
    _Atomic uint64_t descriptions, data;
} RlStoreHeader;

typedef struct {
    RlStoreOffset name, source;
} RlCapturedHeader;

/* One source as it was built or compiled. */
typedef struct {
    RlStoreOffset source, options;
    RlStoreOffset folder;  /* the working directory, for relative includes */
    RlStoreOffset headers; /* RlCapturedHeader[] */
    uint64_t header_count;
} RlCapturedUnit;

typedef struct {
    uint64_t hash; /* of its sources and options, so equal in every process */
    uint64_t unit_count;
    RlCapturedUnit units[];
} RlCapturedProgram;

typedef enum {
    RL_ARGUMENT_UNSET, /* or set through a vendor's extension */
    RL_ARGUMENT_VALUE,
    RL_ARGUMENT_LOCAL,
    RL_ARGUMENT_BUFFER,
    RL_ARGUMENT_IMAGE,
    RL_ARGUMENT_SAMPLER,
    RL_ARGUMENT_ALIAS, /* the buffer or image of an earlier argument */
} RlArgumentKind;

typedef struct {
    uint64_t kind; /* RlArgumentKind */
    uint64_t size;
    RlStoreOffset contents; /* of a value, buffer or image. Those of the last two start a page, and may be missing */
    union {
        struct {
            uint64_t type, order, channel_type, region[3];
        } image;
        struct {
            uint64_t normalized, addressing, filter;
        } sampler;
        uint64_t earlier;
    };
} RlCapturedArgument;

/* In work-items. A dimension past `dimensions` has a size of 1. `local` is all 0 where the driver chooses it. */
typedef struct {
    uint64_t dimensions;
    uint64_t offset[3], global[3], local[3];
} RlNdRange;

typedef struct {
    RlStoreOffset program, name;
    RlNdRange range;
    uint64_t argument_count;
    RlCapturedArgument arguments[];
} RlCapture;
