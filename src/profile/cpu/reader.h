/* Reads the lines of events.h, from one connection, into a program. */
#pragma once

#include "profile/cpu/program.h"

typedef struct RlCpuReader RlCpuReader;

RlCpuReader *rl_cpu_reader_new(RlCpuProgram *program);

/* Flushes first. */
void rl_cpu_reader_free(RlCpuReader *reader);

/* A line that it does not understand is left out. */
void rl_cpu_reader_read(RlCpuReader *reader, const char *line);

/* Counts reach the program's sites only now, since a piece of code is decoded once for all its runs. */
void rl_cpu_reader_flush(RlCpuReader *reader);
