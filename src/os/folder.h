/* Removing a folder of plain files, in a way that is safe during an interrupt. */
#pragma once

#include <stdbool.h>

/* Returns whether it is gone. If not, the files that were in it are, and a second call may succeed. */
bool rl_os_folder_try_remove(const char *path);
