/* Setting the keys of a device, from a file or a what-if. */
#pragma once

#include "device/device.h"

/* The keys of a device file that are not in rl_key_names. */
extern const char *const rl_device_file_keys[];

/* Applies one entry that a what-if may set too. A figure written without an origin gets `origin`. */
bool rl_device_apply(RlDevice *device, const RlNode *entry, RlOrigin origin, GError **error);

/* Sets any key of a device file from text, as a line of the file would: "link" to "pcie4x16", "type" to "cpu". */
bool rl_device_set(RlDevice *device, const char *key, const char *text, GError **error);

/* Applies "KEY=VALUE,KEY=VALUE" and finishes. Stated figures follow the specifications that change. `watts` picks
 * the power mode that keeps within it, or else lowers the clock; it fails where the device cannot be limited so. */
bool rl_device_apply_what_ifs(RlDevice *device, const char *what_ifs, GError **error);

/* The same for what is true of the device as it was measured: `watts` only states its limit. */
bool rl_device_apply_facts(RlDevice *device, const char *facts, GError **error);

/* The names of its power modes, ending in NULL. The caller frees the list, but not the names. */
const char **rl_device_mode_names(const RlDevice *device);

/* Whether they hold `probe=off`, which asks for a catalogue entry without its shipped probe. They may be NULL. */
bool rl_what_ifs_drop_probe(const char *what_ifs);
