/* Finding the file that holds a stripped binary's debug information. */
#pragma once

#include <elfutils/libdwfl.h>

/* An open descriptor, or -1. It looks where GDB does, by build id and by `link`, which may be NULL. libdw's own search
 * would also ask the servers in DEBUGINFOD_URLS, and so tell them what the user runs. */
int rl_debug_file_open(Dwfl_Module *module, const char *path, const char *link, GElf_Word checksum);
