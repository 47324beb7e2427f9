/* The one interface to every device: move data and run kernels. Warm-up, repetition and statistics are in probes/. */
#pragma once

#include "core/context.h"
#include "kernels/probe.h"

#include <stdint.h>

/* Raise it with every change to a type that a module sees, here or in the headers above. */
#define RL_BACKEND_VERSION 5

/* Marks the one symbol that a module exports. */
#define RL_MODULE_EXPORT __attribute__((visibility("default")))

enum {
    RL_MAX_QUEUES = 1024,
    RL_MAX_ARGUMENTS = 11,
    RL_MAX_SETS = 4,
    RL_MAX_FACTS = 32,
    RL_MAX_NOTES = 8,
    RL_MAX_PARTS = 40,
};

/* What a back end can do on a device, beyond moving data and running plain kernels. Probes ask for these, never for a
 * vendor or an API. */
typedef enum {
    RL_HAS_SHARED_MEMORY = 1 << 0,   /* blocks of many threads, with memory of their own */
    RL_HAS_CYCLE_COUNTER = 1 << 1,   /* runs the `clock_load` kernel */
    RL_HAS_REGISTER_COUNTS = 1 << 2, /* tells a kernel's registers, and runs the `resident` kernel */
    RL_HAS_HARDWARE_UNITS = 1 << 3,  /* `units` counts what a datasheet counts; a driver may have its own kind */
    RL_HAS_TWO_HALF_PIPES = 1 << 4,  /* two pipes share the 16-bit vector arithmetic, and each needs its own chains */
    RL_HAS_GRAPHS = 1 << 5,          /* records a batch once and replays it without the host */
    RL_HAS_MANAGED_MEMORY = 1 << 6,  /* allocates RL_MEMORY_MANAGED */
    RL_HAS_PAGE_FAULTS = 1 << 7,     /* allocates RL_MEMORY_TOUCHED */
    RL_HAS_PLAIN_CORES = 1 << 8,     /* runs the kernels that kernels/probe.h gives only a CPU, and scalar `peak`s */
} RlCapability;

/* An instruction set in which the `peak` kernel can run. A GPU has one. */
typedef struct {
    const char *name; /* "sse2", "avx2", "avx512", "neon" or "sve"; NULL if there is no choice */
    unsigned types;   /* bit 1 << RlType for each that it computes in */
    int vector_bytes; /* of one thread's vector; 0 for scalar threads */
    int chains;       /* independent vectors that fill a thread's pipes */
} RlInstructionSet;

/* What the driver or the system reports, under a numeric key of a device file, such as "l2.size". */
typedef struct {
    const char *key;
    double value;
} RlFact;

/* A condition under which the device runs, such as "cpus": "0-3". */
typedef struct {
    const char *name;
    char text[128];
} RlCondition;

/* Some of a CPU's cores: those of one kind, or of one NUMA node. */
typedef struct {
    bool is_node;
    int number; /* the system's of a node; a kind's counts from 1, the fastest */
    int units;
} RlCorePart;

typedef struct {
    char id[16]; /* "cpu", "cuda:0" */
    char name[128];
    char identity[256];    /* differs wherever the figures may: another card or host, another CPU mask or quota */
    char architecture[32]; /* an alias in the catalogue, such as "sm_90" or "zen4", or "" */
    bool is_cpu;
    bool integrated; /* a GPU that shares the host's DRAM */
    bool ecc;
    bool has_link; /* its buffers are reached by copies and its launches pass through a driver */

    unsigned capabilities;                     /* RlCapability */
    RlMatrixInstruction matrix[RL_TYPE_COUNT]; /* what the `tensor` kernel issues; all 0 for a type that it lacks */

    int units;         /* multiprocessors, or the cores that the mask and the quota allow */
    int unit_threads;  /* resident on a unit; a CPU core's hardware threads */
    int block_threads; /* the most in one block */
    size_t largest_buffer;
    RlInstructionSet sets[RL_MAX_SETS]; /* the first runs workloads */
    int set_count;
    RlCorePart parts[RL_MAX_PARTS]; /* no kinds where all cores are alike, and no nodes where they have one */
    int part_count;
    RlFact facts[RL_MAX_FACTS];           /* ends at the first without a key */
    RlCondition conditions[RL_MAX_NOTES]; /* ends at the first without a name */
} RlBackendInfo;

static inline bool rl_info_has(const RlBackendInfo *info, RlCapability capability)
{
    return info->capabilities & capability;
}

static inline int rl_info_widest_set(const RlBackendInfo *info)
{
    int widest = 0;
    for (int set = 1; set < info->set_count; set++)
        if (info->sets[set].vector_bytes > info->sets[widest].vector_bytes)
            widest = set;
    return widest;
}

/* A CUdeviceptr, a cl_mem or a host pointer, which a library may use as such. */
typedef struct RlBuffer RlBuffer;

/* Lives as long as its back end. */
typedef struct RlCompiled RlCompiled;

/* The kernel's parameter decides which member counts. */
typedef union {
    RlBuffer *buffer;
    uint64_t u64;
    uint32_t u32;
    float f32;
    double f64;
} RlArgument;

/* On the CPU, a probe kernel's grid[0] is its number of threads, which fill the cores before their siblings. */
typedef struct {
    RlCompiled *kernel;
    uint32_t grid[2], block[2]; /* blocks, and threads of each; 0 stands for 1 */
    RlArgument arguments[RL_MAX_ARGUMENTS];
    int part; /* unless 0, it is alone in its batch, and runs on the cores of the device's parts[part - 1] */
} RlLaunch;

typedef struct {
    RlBuffer *buffer;
    size_t offset;
    void *host; /* pinned or pageable */
    size_t bytes;
} RlCopy;

/* Library work. `queue` is the CUstream, with its primary context current, the cl_command_queue, or NULL on the CPU. */
typedef struct {
    bool (*function)(void *context, void *queue, GError **error);
    void *context;
} RlCall;

typedef enum {
    RL_OPERATION_LAUNCH,
    RL_OPERATION_UPLOAD,
    RL_OPERATION_DOWNLOAD,
    RL_OPERATION_CALL,
} RlOperationKind;

typedef struct {
    RlOperationKind kind;
    int queue; /* from 0; each runs in order, and is created on first use */
    union {
        RlLaunch launch;
        RlCopy copy;
        RlCall call;
    };
} RlOperation;

typedef enum {
    RL_STOPWATCH_WALL,   /* the host's clock round issuing and waiting; `device` equals `wall` */
    RL_STOPWATCH_DEVICE, /* the device's events round the whole batch */
    RL_STOPWATCH_QUEUED, /* the same, but the device starts only when all is queued; `wall` means nothing */
} RlStopwatch;

typedef struct {
    const RlOperation *operations;
    size_t count;
    size_t passes; /* times that the whole array is issued; 0 stands for 1 */
    RlStopwatch stopwatch;
} RlBatch;

/* Of a whole batch. */
typedef struct {
    double device, wall;
    double stolen; /* the longest that one of its threads was kept off its core, where that is known, else 0 */
} RlElapsed;

/* The state of a device now. 0 or false where the driver does not tell. */
typedef struct {
    size_t free_memory;
    double watts, watts_limit;
    double clock;
    int link_generation, link_lanes; /* of PCIe, in this slot */
    bool throttled;                  /* by heat or a power brake; the ordinary power limit does not count */
    bool shared;                     /* another process runs beside this one, which no time slices reveal */
} RlStatus;

typedef enum {
    RL_MEMORY_DEVICE,
    RL_MEMORY_PINNED,
    RL_MEMORY_MANAGED, /* a host pointer and an RlBuffer at once, whose pages move to the side that touches them */
    RL_MEMORY_TOUCHED, /* an RlBuffer from a plain malloc(), whose fresh pages all the cores have faulted in */
} RlMemory;

typedef struct RlBackend RlBackend;

/* A batch that the driver has recorded. */
typedef struct RlGraph RlGraph;

/* What a back end implements. Callers use the functions below, which check the arguments. */
typedef struct {
    int version;           /* RL_BACKEND_VERSION; the first member in every version */
    unsigned capabilities; /* of all its devices; `list` adds each device's own */
    /* Appends an RlBackendInfo for each device, creating no context. With none, fails and says how to mend it. */
    bool (*list)(GArray *infos, GError **error);
    /* Returns a struct that starts with an RlBackend, which the caller fills in. `info` is the list's entry `index`. */
    RlBackend *(*open)(int index, const RlBackendInfo *info, GError **error);
    void (*close)(RlBackend *backend);
    void *(*allocate)(RlBackend *backend, RlMemory memory, size_t bytes, GError **error);
    void (*release)(RlBackend *backend, RlMemory memory, void *allocation);
    /* Safe to call from several threads. An unknown kernel or variant is RL_ERROR_UNSUPPORTED. */
    RlCompiled *(*compile)(RlBackend *backend, const RlKernelSpec *spec, GError **error);
    /* Waits for the batch, even on failure. `passes` is at least 1; read extents through rl_extent(). */
    bool (*run)(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error);
    void (*status)(RlBackend *backend, RlStatus *status);
    /* Optional: see rl_backend_joules(). */
    double (*joules)(RlBackend *backend);

    /* With RL_HAS_REGISTER_COUNTS: the 32-bit registers of each thread. */
    int (*registers)(RlCompiled *kernel);

    /* With RL_HAS_GRAPHS. `capture` runs nothing; `launch_graph` is the function of an RlCall on the graph. */
    RlGraph *(*capture)(RlBackend *backend, const RlBatch *batch, GError **error);
    bool (*launch_graph)(void *graph, void *queue, GError **error);
    void (*free_graph)(RlGraph *graph);
} RlBackendOps;

/* A loadable module, and what to tell a user who lacks it. */
typedef struct {
    const char *file;     /* without its folder and suffix */
    const char *title;    /* for messages: "cuda module", "cuBLAS" */
    const char *to_build; /* the remedy if it was not built */
    const char *to_load;  /* and if it does not load */
    const char *instead;  /* or NULL: what to do without it, for one who did not build the program */
} RlModuleEntry;

/* What the program knows of a back end without loading it. The folder src/backend/NAME defines `rl_backend_NAME`. */
typedef struct {
    const char *name;                       /* its devices are NAME:0, NAME:1 ... */
    bool has_one_device;                    /* which is plain NAME */
    const RlBackendOps *ops;                /* if it is built in */
    RlModuleEntry module;                   /* otherwise; it exports `rl_backend_ops` */
    const struct RlLibraryEntry *libraries; /* that can serve it, or NULL; see backend/library.h */
} RlBackendEntry;

struct RlBackend {
    const RlContext *context;
    const RlBackendEntry *entry;
    const RlBackendOps *ops;
    RlBackendInfo info;
    double open_seconds; /* creating the context */
};

/* The names of the context's back ends, then NULL. */
const char *const *rl_backend_names(const RlContext *context);

/* "cpu, cuda:N or opencl:N", for a message. The caller frees it. */
char *rl_backend_id_forms(const RlContext *context);

/* Appends the RlBackendInfo of one back end's devices, loading its module; else says why it has none. */
bool rl_backend_list(const RlContext *context, const char *name, GArray *infos, GError **error);

/* Describes an attached id without opening it. Loads no other back end than its own. */
bool rl_backend_describe(const RlContext *context, const char *id, RlBackendInfo *info, GError **error);

RlBackend *rl_backend_open(const RlContext *context, const char *id, GError **error);

/* The same for device `index` of a back end that need not be registered. */
RlBackend *rl_backend_open_entry(const RlContext *context, const RlBackendEntry *entry, int index, GError **error);

void rl_backend_close(RlBackend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlBackend, rl_backend_close)

/* Any kind of memory that the back end has. Release it before closing. Releasing NULL does nothing. */
void *rl_backend_allocate(RlBackend *backend, RlMemory memory, size_t bytes, GError **error);
void rl_backend_release(RlBackend *backend, RlMemory memory, void *allocation);

/* The driver's plain allocation: not pooled, not filled. Free it before closing. Freeing NULL does nothing. */
RlBuffer *rl_buffer_new(RlBackend *backend, size_t bytes, GError **error);
void rl_buffer_free(RlBackend *backend, RlBuffer *buffer);
void *rl_pinned_new(RlBackend *backend, size_t bytes, GError **error);
void rl_pinned_free(RlBackend *backend, void *host);

/* Kernels of the same source and defines share one compilation. */
RlCompiled *rl_backend_compile(RlBackend *backend, const RlKernelSpec *spec, GError **error);

/* Needs RL_HAS_REGISTER_COUNTS. */
int rl_backend_registers(RlBackend *backend, RlCompiled *kernel);

/* Issues the batch in order and waits for it. `elapsed` may be NULL. */
bool rl_backend_run(RlBackend *backend, const RlBatch *batch, RlElapsed *elapsed, GError **error);

/* One operation on queue 0, waited for. */
bool rl_backend_launch(RlBackend *backend, const RlLaunch *launch, GError **error);
bool rl_backend_upload(RlBackend *backend, RlCopy copy, GError **error);
bool rl_backend_download(RlBackend *backend, RlCopy copy, GError **error);

/* Needs RL_HAS_GRAPHS. Records all the batch's passes without running them; its stopwatch is ignored. Its copies must
 * use pinned memory, and its calls must have run before. Free the graph before its buffers. Freeing NULL does nothing.
 */
RlGraph *rl_graph_new(RlBackend *backend, const RlBatch *batch, GError **error);
void rl_graph_free(RlBackend *backend, RlGraph *graph);

/* Runs the graph once and waits for it, timed as with RL_STOPWATCH_QUEUED. `elapsed` may be NULL. */
bool rl_graph_replay(RlBackend *backend, RlGraph *graph, RlElapsed *elapsed, GError **error);

RlStatus rl_backend_status(RlBackend *backend);

/* A counter of the device's energy, from any start; 0 where the driver has none. It may move only now and then.
 * After the first call, another thread may call it while a batch runs. */
double rl_backend_joules(RlBackend *backend);

/* For back ends. */

static inline uint32_t rl_extent(uint32_t extent)
{
    return extent ? extent : 1;
}

/* One more than the highest queue that the batch uses. */
int rl_batch_queues(const RlBatch *batch);

/* A value of 0 adds nothing. */
void rl_info_add_fact(RlBackendInfo *info, const char *key, double value);
double rl_info_fact(const RlBackendInfo *info, const char *key);
void rl_info_add_condition(RlBackendInfo *info, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);
