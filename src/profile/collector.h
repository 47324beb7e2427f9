/* One way of recording a program: a module inside it sends events, and the collector makes workloads of them. */
#pragma once

#include "core/context.h"
#include "profile/listener.h"
#include "trace/selection.h"

/* What the user asked for. It outlives the collectors. */
typedef struct {
    const RlContext *context;
    char *const *program; /* and its arguments */
    bool trace_only, exact, no_replay;
    bool with_host;         /* also record the CPU work of a program that uses a GPU */
    const char *skip;       /* a shell pattern, or NULL */
    RlSelection *selection; /* for rl_tally_select() */
    /* rl_devices_probe_again() of api/devices.h, for the layer below it */
    struct RlDevice *(*probe_again)(const RlContext *context, const char *id, GError **error);
} RlProfileOptions;

/* `data` is what `open` returned. An operation marked "optional" may be NULL. */
typedef struct {
    const char *name; /* that its module passes to rl_sender_open() */
    const RlEventReader *reader;
    bool is_of_host; /* its work is left out where another has any, unless the user asks for it */
    void *(*open)(const RlProfileOptions *options);
    void (*close)(void *data);

    /* Takes the program's environment, and returns it with what loads the module. */
    GStrv (*set_environment)(void *data, GStrv environment);
    /* Optional. Called a few times a second while the program runs. Returns a new warning to show now, or NULL. */
    char *(*poll)(void *data);
    /* Optional. The program has ended: time for work that would have slowed it. */
    void (*finish)(void *data);

    bool (*has_work)(const void *data);
    /* Optional, of the host's. The program loaded a GPU's library, so it is news if no other collector has work. */
    bool (*expects_others)(const void *data);
    /* Given with `expects_others`. It has done so much work that it may never turn to a GPU. */
    bool (*works_without_others)(const void *data);
    /* Appends a document for each device that did anything. Also called during the run. `description` may be NULL. */
    bool (*append_workloads)(const void *data, const char *name, const char *description, GString *out, GError **error);
    /* Adds what went wrong or is missing, as new sentences without a final full stop. `others_have_work` says that
     * another collector recorded something, so that it is no news if this one did not. */
    void (*add_notes)(const void *data, bool others_have_work, GPtrArray *notes);
} RlCollector;

extern const RlCollector rl_cuda_collector, rl_opencl_collector, rl_cpu_collector;
