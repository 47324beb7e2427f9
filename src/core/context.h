/* All the state that outlives a call. There is none elsewhere, so two contexts share nothing. */
#pragma once

#include "core/error.h"
#include "core/paths.h"

struct RlDevice;

/* Receives the warnings and progress of a long call. Each function may be NULL. */
typedef struct {
    void (*warn)(void *data, const char *message);
    void (*note)(void *data, const char *message); /* of what happened and is no fault, such as a saved file */
    /* `step` is NULL when the work on `subject` is over. */
    void (*progress)(void *data, const char *subject, const char *step, int done, int total);
    bool (*should_stop)(void *data); /* cheap, and safe on any thread; once true, it stays so */
    void *data;
} RlObserver;

/* Made by rl_context_new() in api/context.h. It outlives every device, workload and back end that comes from it.
 * Its caches are locked, so threads may share it. A call of the library works in a copy with its own observer and
 * inputs. */
typedef struct RlContext {
    const struct RlContext *owner; /* of the caches: itself, or what it is a copy of. What they hold points to this */
    RlPaths paths;
    RlObserver observer;
    struct RlInputs *inputs;         /* core/inputs.h */
    struct RlCatalogue *catalogue;   /* device/catalogue.h */
    struct RlParameters *parameters; /* device/parameters.h */
    struct RlKinds *kinds;           /* workload/kinds.h */
    struct RlBackends *backends;     /* backend/registry.h */
    /* rl_devices_attached() of api/devices.h, for the layers below it */
    struct RlDevice *(*find_attached)(const struct RlContext *context, const char *id, GError **error);
} RlContext;

void rl_context_warn(const RlContext *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rl_context_note(const RlContext *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rl_context_progress(const RlContext *context, const char *subject, const char *step, int done, int total);

/* Fails once the client wants the call to stop. Long work asks between its parts, and never inside what it times. */
bool rl_context_go_on(const RlContext *context, GError **error);
