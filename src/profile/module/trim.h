/* Gives back memory that a library has only filled with zeros. */
#pragma once

/* Releases the zero pages among the static variables of each loaded library whose path holds `name`. They read as zeros
 * afterwards too. No other thread may be using the library. */
void rl_trim_library(const char *name);
