/* Reads the events that the injected module sends from each process of a CUDA program into a tally for each GPU. */
#pragma once

#include "profile/cuda/loads.h"
#include "profile/demangle.h"

typedef struct {
    char *name; /* NULL until its `device` event, which also gives the numbers */
    uint64_t identity, major, minor, units, clock, memory, bandwidth, l2_size;
    RlTally *tally;

    RlAttribution *attribution; /* NULL unless the program's counters are sampled */
    RlCudaChannels channels;
    char *why_not_sampling; /* the first reason that a process gave, or NULL */
} RlCudaGpu;

/* What all its processes have sent so far. */
typedef struct {
    GPtrArray *gpus;      /* RlCudaGpu */
    GPtrArray *connected; /* RlCudaProcess */
    GHashTable *names;    /* of kernels, from mangled to demangled */
    size_t name_bytes;
    RlDemangler demangler;
    RlSelection *selection; /* borrowed; or NULL for the whole run, without ranges */
    bool is_sampled;        /* set it before the first event */
    uint32_t processes;
    uint32_t unfinished; /* processes that have not sent their last event */
    uint64_t graph_kernels;
    uint64_t lost; /* activities without a time, records that CUPTI dropped, and malformed lines */

    /* The first reason of each kind that the module gave, or NULL. */
    char *failure; /* to trace a process */
    char *why_not_counting;
    char *why_not_replaying;
} RlCudaProgram;

RlCudaProgram *rl_cuda_program_new(void);
void rl_cuda_program_free(RlCudaProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlCudaProgram, rl_cuda_program_free)

/* The number of GPUs that ran or allocated anything. */
guint rl_cuda_program_gpus_used(const RlCudaProgram *program);

/* The mangled name of a kernel that some process has been counting for over `seconds`, or NULL. */
const char *rl_cuda_program_stuck_kernel(const RlCudaProgram *program, double seconds);

/* One process's stream of events. It is freed before its program. */
typedef struct RlCudaProcess RlCudaProcess;

RlCudaProcess *rl_cuda_process_new(RlCudaProgram *program);
void rl_cuda_process_free(RlCudaProcess *process);

/* Reads one event: a line without its end. */
void rl_cuda_process_read(RlCudaProcess *process, const char *line);
