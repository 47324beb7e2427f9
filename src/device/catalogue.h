/* The shipped devices and architectures, and the user's own under the XDG data folder's devices/, by name. */
#pragma once

#include "device/device.h"

/* What a context has read of those files so far. */
typedef struct RlCatalogue RlCatalogue;

RlCatalogue *rl_catalogue_new(void);
void rl_catalogue_free(RlCatalogue *catalogue);

/* The sorted ids (char *) of the devices, without the architectures. */
GPtrArray *rl_catalogue_ids(const RlContext *context);

/* Matches loosely on ids, names and aliases, of architectures too. An unknown or ambiguous name lists the nearest. */
RlDevice *rl_catalogue_find(const RlContext *context, const char *name, GError **error);

/* The same without the figures of a shipped probe. So is all that follows: one card's figures describe no other model.
 */
RlDevice *rl_catalogue_find_datasheet(const RlContext *context, const char *name, GError **error);

/* The id of what rl_catalogue_find() gives, or NULL. It belongs to the catalogue, which remembers the answer. */
const char *rl_catalogue_id(const RlContext *context, const char *name);

/* The shipped device with this very name, but for vendor words; or NULL. For hardware, see device/identify.h. */
RlDevice *rl_catalogue_find_exactly(const RlContext *context, const char *name);

/* The shipped devices (const RlDevice *) whose ids start with `prefix`. They belong to the catalogue. */
GPtrArray *rl_catalogue_shipped(const RlContext *context, const char *prefix);

/* rl_catalogue_find_datasheet() without the copy. `depth` counts the files whose `extends` lead to it. */
const RlDevice *rl_catalogue_parent(const RlContext *context, const char *name, int depth, GError **error);

/* Inherits from a catalogue device or an architecture. Comes before anything is stated. */
bool rl_device_extend(RlDevice *device, const char *parent, GError **error);
