/* The options that analyze, compare, run and plot share, turned into a study. */
#pragma once

#include "cli/output.h"
#include "models/explain/study.h"

typedef enum {
    RL_REQUEST_NO_WORKLOAD = 1 << 0, /* WORKLOAD may be left out: `study` then has no workloads and no cases */
    RL_REQUEST_NO_FORMAT = 1 << 1,   /* leave --format to the command */
    RL_REQUEST_NO_MEASURED = 1 << 2, /* no --measured, and the workloads' own figures are not looked up */
} RlRequestFlag;

typedef struct {
    RlStyle style;
    RlStudy study;
    GPtrArray *devices; /* RlDevice: one for each -d, before any --vary. An attached one has its attached id */
    RlWorkloads *workloads;
    GPtrArray *variant_devices; /* these three own what the cases point to */
    GStringChunk *strings;
    GArray *measured;
} RlRequest;

/* Parses the shared options and `own_options` (or NULL), loads the workloads and resolves the devices.
 * Without -d, the devices are those that the workloads were measured or profiled on. */
RlRequest *rl_request_parse(const RlCommand *command, char **argv, const GOptionEntry *own_options, unsigned flags,
                            GError **error);
void rl_request_free(RlRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RlRequest, rl_request_free)

/* Appends the RlDevice, one or more, that one -d names: an attached id, any tool's file or a catalogue name. */
bool rl_request_add_devices(GPtrArray *devices, const char *spec, GError **error);

/* The usage error for a missing WORKLOAD, with the shipped names. */
bool rl_request_fail_no_workload(GError **error);
