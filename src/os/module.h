/* Shared libraries that are loaded at run time. None is ever unloaded: drivers leave threads and exit handlers behind.
 */
#pragma once

#include "core/error.h"
#include "os/system.h"

#include <gmodule.h>

/* After the dot. GLib's own macro for it is deprecated. */
#define RL_MODULE_SUFFIX RL_ON_LINUX_OR_WINDOWS("so", "dll")

/* Before a back end's name. Windows would take our opencl.dll for the OpenCL.dll that it needs. */
#define RL_MODULE_PREFIX RL_ON_LINUX_OR_WINDOWS("", "roofline-")

/* `file` is a path, or a name for the system to search for. The error is the loader's own message. */
GModule *rl_os_module_load(const char *file, GModuleFlags flags, GError **error);

/* NULL where the module does not export `name`. */
void *rl_os_module_symbol(GModule *module, const char *name);
