/* What is spelled differently on each system. */
#pragma once

#include <glib.h>

#ifdef G_OS_WIN32
#define RL_ON_LINUX_OR_WINDOWS(on_linux, on_windows) on_windows
#else
#define RL_ON_LINUX_OR_WINDOWS(on_linux, on_windows) on_linux
#endif
