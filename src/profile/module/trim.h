/* Gives back the memory that a library only needed while it started. */
#pragma once

/* For each loaded library whose path holds `name`, releases the static variables' pages that are all zeros, and its
 * code and constants, which come back from the file on demand. No other thread may be writing to the library's
 * variables. */
void rl_trim_library(const char *name);
