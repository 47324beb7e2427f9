/* Devices as `-d` names them: catalogue entries, any tool's files, and attached ones. */
#pragma once

#include "probes/probe.h"

/* Appends the RlDevice, one or more, that `spec` names, with its what-ifs. An attached id gives its saved profile, and
 * is probed on first use; nothing else loads a GPU library. */
bool rl_devices_add(const RlContext *context, GPtrArray *devices, const char *spec, GError **error);

/* A device that is given as text. Its id is its name, with a number if one of `others` (RlDevice) has that id. */
RlDevice *rl_devices_from_yaml(const RlContext *context, const char *text, GPtrArray *others, GError **error);

/* The saved profile of an attached id, after a probe if there is none. */
RlDevice *rl_devices_attached(const RlContext *context, const char *id, GError **error);

/* For a profile that was disturbed: probes again, and returns the saved profile with the better figures of both. */
RlDevice *rl_devices_probe_again(const RlContext *context, const char *id, GError **error);

/* A probe that calibrates the libraries and reports to the context's observer. Only the switches of `options` count. */
RlDevice *rl_devices_probe(RlBackend *backend, RlProbeOptions options, GError **error);
