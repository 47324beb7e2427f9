/* Finished devices from files and from names as `-d` takes them. */
#pragma once

#include "device/device.h"

/* The device has the path as its id. */
RlDevice *rl_device_load(const RlContext *context, const char *path, GError **error);
RlDevice *rl_device_from_node(const RlContext *context, const RlNode *map, const char *id, GError **error);

/* Splits "tegra-k1,clock=72MHz". The caller frees the name; `what_ifs` points into `spec`, or is NULL. */
char *rl_device_spec_split(const char *spec, const char **what_ifs);

/* Whether `name` has the form of an attached id: cpu, cuda:N or opencl:N. */
bool rl_device_is_attached_id(const char *name);

/* The catalogue entry for `what_ifs` to be applied to: without its shipped probe if they say so. They may be NULL. */
RlDevice *rl_device_find_listed(const RlContext *context, const char *name, const char *what_ifs, GError **error);

/* An attached id, a device file or a catalogue name, with any what-ifs. */
RlDevice *rl_device_resolve(const RlContext *context, const char *spec, GError **error);
