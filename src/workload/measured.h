/* Finding and reading measured figures. */
#pragma once

#include "workload/scope.h"
#include "workload/step.h"

/* Reads a `measured` entry, which may be NULL. In a profile, a figure without a key is the profiled device's. */
bool rl_measured_read(const RlScope *scope, const RlNode *node, RlMeasuredList *list, GError **error);

/* Reads a figure, or repeats in brackets, as typed after --measured. `measured->device` and `node` are NULL. */
bool rl_measured_parse(const char *text, RlMeasured *measured, GError **error);

/* How closely a figure's key names a device. */
typedef enum {
    RL_MATCH_NONE,
    RL_MATCH_ANY_DEVICE, /* the figure has no key */
    RL_MATCH_MODEL,      /* the device's name, or the catalogue entry of a probed device */
    RL_MATCH_BASE,       /* the device without its what-ifs */
    RL_MATCH_EXACT,
} RlMatch;

/* The entry that matches `device` best, and at least as closely as `loosest`; `*found` is NULL if none does.
 * A key that names no device is an error. */
bool rl_measured_find(RlMeasuredList list, const RlDevice *device, RlMatch loosest, const RlMeasured **found,
                      GError **error);

/* One of its values in seconds, for work of `flops` and `bytes` that yields `items`. 0 if it is a rate of something
 * that the work lacks. */
double rl_measured_seconds(const RlMeasured *measured, double value, double flops, double bytes, double items);

/* The time in the list that names no device, or 0. */
double rl_measured_unkeyed_seconds(RlMeasuredList list);
