#include "os/stream.h"

#include "os/same_file.h"
#include "os/windows/wide.h"

#include <glib/gstdio.h>
#include <unistd.h>

bool rl_os_is_stream(const char *path)
{
    return rl_os_is_standard_output(path) || rl_is_device_name(path);
}

bool rl_os_is_standard_output(const char *path)
{
    return g_str_equal(path, RL_OS_STANDARD_OUTPUT) || rl_os_is_same_file(path, RL_OS_STANDARD_OUTPUT);
}

FILE *rl_os_stream_open(const char *path)
{
    if (!rl_os_is_standard_output(path))
        return g_fopen(path, "wbN");
    const int copy = _dup(STDOUT_FILENO);
    return copy < 0 ? NULL : _fdopen(copy, "wb");
}
