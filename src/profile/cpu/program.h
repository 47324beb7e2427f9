/* All that is known of a CPU program's run, instruction by instruction. The module's events and the samples that are
 * taken from outside both fill it. */
#pragma once

#include "profile/cpu/cache_model.h"
#include "profile/cpu/decoder.h"
#include "profile/cpu/events.h"
#include "profile/cpu/symbols/symbols.h"

/* A program or library, shared by all processes; or all code that is made at run time. */
typedef struct {
    char *path; /* "" for code made at run time */
    char *name;
    RlElf *elf; /* or NULL */
    bool has_tried_opening;
    GHashTable *sites; /* of RlCpuSite, by offset */
} RlCpuBinary;

/* One instruction, summed over all threads. */
typedef struct RlCpuSite RlCpuSite;
struct RlCpuSite {
    uint64_t offset; /* in its binary; an address, if that was made at run time */
    RlCpuBinary *binary;
    RlCpuSite *rewritten;      /* another instruction that has been in its place, or NULL */
    guint index;               /* among the program's */
    RlInstruction instruction; /* of length 0 until it is seen to run */
    bool jumps_back;           /* it has done so, and so closes a loop */
    double executions;
    double in_windows;               /* those of them in which addresses were recorded */
    double exits;                    /* those after which the module counted */
    double masked_off;               /* as many executions as the lanes that masks turned off add up to */
    double repeats;                  /* of a string instruction */
    double fetched[RL_SERVER_COUNT]; /* bytes, by hardware counters */
};

/* Seconds of one thread at one site. */
typedef struct {
    double counted, native; /* in the counting copy, outside windows; and where nothing was counted */
    double added;           /* at the instructions that the module put there */
} RlCpuTime;

static inline double rl_cpu_time_in_all(const RlCpuTime *time)
{
    return time->counted + time->native + time->added;
}

typedef struct {
    uint64_t start, end, offset;
    RlCpuBinary *binary;
} RlCpuMapping;

typedef struct RlCpuProgram RlCpuProgram;

/* A process, from one exec to the next. */
typedef struct {
    RlCpuProgram *program;
    int pid;
    GArray *mappings;    /* RlCpuMapping */
    GTree *copies;       /* from the start of each of the module's copies of code to its end and its site */
    GHashTable *threads; /* RlCpuThread, by the number that the source of events uses */
    bool is_sampled;     /* from outside */
    bool has_module;     /* the module is loaded in it */
} RlCpuProcess;

typedef struct {
    RlCpuProcess *process;
    double start, end; /* seconds of the monotonic clock */
    bool has_ended;
    GHashTable *times;                  /* from RlCpuSite to RlCpuTime */
    uint64_t time_count;                /* how often one was added */
    double seconds[RL_CPU_STATE_COUNT]; /* in all */
    GArray *windows;                    /* RlAddressWindow */
} RlCpuThread;

struct RlCpuProgram {
    const RlElfReader *elf_reader; /* or NULL */
    RlDecoder *decode;             /* or NULL */
    GHashTable *binaries;          /* by path */
    GPtrArray *sites, *processes, *threads;
    GHashTable *timed; /* the pids whose times the module reports */
    char *why_uncounted, *why_untimed;
    bool has_connected, uses_gpu;       /* any process */
    bool has_counters[RL_SERVER_COUNT]; /* the sites' `fetched` are known */
    size_t span_count;                  /* in all windows */
    guint window_stride;                /* of the runs of a thread's windows, one in so many is kept */
};

RlCpuProgram *rl_cpu_program_new(const RlElfReader *elf_reader, RlDecoder *decode);
void rl_cpu_program_free(RlCpuProgram *program);

/* The program owns it. */
RlCpuProcess *rl_cpu_process_new(RlCpuProgram *program, bool is_sampled);

/* Replaces the mappings that it overlaps. */
void rl_cpu_process_map(RlCpuProcess *process, uint64_t start, uint64_t end, uint64_t offset, const char *path);

/* The module has put a copy of the code at `address` between `start` and `end`. */
void rl_cpu_process_add_copy(RlCpuProcess *process, uint64_t start, uint64_t end, uint64_t address);

/* The site whose copy holds the address, or NULL. */
RlCpuSite *rl_cpu_process_original(const RlCpuProcess *process, uint64_t address);

/* Each creates what it does not find. */
RlCpuSite *rl_cpu_process_site(RlCpuProcess *process, uint64_t address);
RlCpuSite *rl_cpu_binary_site(RlCpuProgram *program, RlCpuBinary *binary, uint64_t offset);
RlCpuThread *rl_cpu_process_thread(RlCpuProcess *process, guint number);

/* The site at that place whose instruction those bytes start with, or NULL if they cannot be decoded. */
RlCpuSite *rl_cpu_binary_decode(RlCpuProgram *program, RlCpuBinary *binary, uint64_t offset, const uint8_t *bytes,
                                size_t size);

/* NULL if its file cannot be read. */
RlElf *rl_cpu_binary_elf(const RlCpuProgram *program, RlCpuBinary *binary);

void rl_cpu_thread_add_time(RlCpuThread *thread, uint64_t address, double seconds, RlCpuState state);

/* False for a process that was sampled from outside while the module timed it too. */
bool rl_cpu_process_counts(const RlCpuProcess *process);

/* Its CPU time, with the counting's. */
double rl_cpu_thread_seconds(const RlCpuThread *thread);

/* The CPU time of the threads that count, in one state; or in all for RL_CPU_STATE_COUNT. */
double rl_cpu_program_seconds(const RlCpuProgram *program, RlCpuState state);
