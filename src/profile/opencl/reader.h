/* Reads the events that the layer sends from each process of an OpenCL program into a tally for each device. */
#pragma once

#include "profile/listener.h"
#include "profile/opencl/replayed.h"
#include "trace/tally.h"

typedef struct {
    uint64_t identity;
    char *name, *board; /* AMD's name is the chip's, and its board the product; else NULL */
    bool is_cpu, is_integrated, has_fp64;
    uint64_t units, megahertz, memory;
    uint64_t major, minor;  /* NVIDIA's compute capability, or 0 */
    uint64_t lead, lead_at; /* of the host's clock over its own, modulo 2^64; and its time when that was found */
    RlTally *tally;
} RlOpenclDevice;

/* Kernels of one name from other sources or options are other kernels. */
typedef struct {
    uint64_t number;
    char *name;
    bool has_source;
    double seconds;
    bool is_counted;   /* in any variant */
    char *why_unknown; /* of a variant that could not be counted, or NULL */
} RlOpenclKernel;

/* Launches of which one was captured: see profile/opencl/module/variants.h. */
typedef struct {
    uint64_t number, shape;
    uint64_t capture; /* its offset in the store */
    RlOpenclKernel *kernel;
    double launches, seconds, captured_seconds;
    bool is_counted;
    uint64_t replayed[RL_REPLAYED_COUNT];
} RlOpenclVariant;

/* What all its processes have sent so far. */
typedef struct {
    RlSelection *selection;
    GPtrArray *devices;   /* RlOpenclDevice */
    GHashTable *kernels;  /* RlOpenclKernel, by a pointer to its number */
    GHashTable *variants; /* RlOpenclVariant, likewise */
    uint32_t processes;
    uint32_t unfinished;  /* processes that have not sent their last event */
    uint64_t lost;        /* commands that failed, had no times or never finished; and malformed lines */
    uint64_t initialised; /* bytes that were copied into buffers as they were made */
} RlOpenclProgram;

/* `selection` is for its tallies. */
RlOpenclProgram *rl_opencl_program_new(RlSelection *selection);
void rl_opencl_program_free(RlOpenclProgram *program);

guint rl_opencl_program_devices_used(const RlOpenclProgram *program);

/* The three operations of an RlEventReader, with the program as the data. */
void *rl_opencl_process_new(RlOpenclProgram *program);
void rl_opencl_process_read(void *data, const char *line);
void rl_opencl_process_free(void *process);
