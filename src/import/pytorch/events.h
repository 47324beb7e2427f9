/* The events of a trace in Chrome's JSON format, as a stream. */
#pragma once

#include "core/source.h"
#include "import/pytorch/tensor.h"

/* Those of an event's `args` that matter and are numbers, and of a device's properties. */
typedef enum {
    RL_ARG_CORRELATION,
    RL_ARG_EXTERNAL_ID,
    RL_ARG_DEVICE,
    RL_ARG_STREAM,
    RL_ARG_BYTES,
    RL_ARG_REGISTERS,
    RL_ARG_SHARED,
    RL_ARG_UNITS,
    RL_ARG_MEMORY,
    RL_ARG_MAJOR,
    RL_ARG_MINOR,
    RL_ARG_WARP,
    RL_ARG_COUNT,
} RlTorchArg;

/* What the trace does not state is 0 or empty. */
typedef struct {
    char phase;
    char category[32], process[32], thread[32];
    guint64 start, duration; /* nanoseconds */
    guint64 args[RL_ARG_COUNT];
    RlTorchList grid, block;
    int input_count;
    GString *name;
    RlTorchInput inputs[RL_TORCH_MAX_INPUTS];
} RlTorchEvent;

typedef struct {
    /* Each gets what lasts only for the call. A device has a name and `args`. */
    bool (*take_event)(void *data, const RlTorchEvent *event, GError **error);
    void (*take_device)(void *data, const RlTorchEvent *device);
} RlTorchHandlers;

bool rl_torch_read_events(RlSource *source, const RlTorchHandlers *handlers, void *data, GError **error);
