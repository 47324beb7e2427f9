/* Devices as `-d` names them, attached ones included. */
#pragma once

#include "probes/probe.h"

/* Any `-d` argument, with its what-ifs. An attached id gives its saved profile, probed with progress on first use;
 * anything else goes to rl_device_resolve() and loads no GPU library. */
RlDevice *rl_cli_device(const char *spec, GError **error);

/* The same for a device that is already open. */
RlDevice *rl_cli_profile(RlBackend *backend, GError **error);

/* Probes with progress on a terminal, and with warnings. Only the switches of `options` count. */
RlDevice *rl_cli_probe(RlBackend *backend, RlProbeOptions options, GError **error);
