/* Output names under a cluster's launcher: mpirun (Open MPI, MPICH, Intel MPI, MVAPICH), srun, jsrun or torchrun. */
#pragma once

#include "core/error.h"

/* This process's rank as its launcher states it, or -1 where no launcher started it. */
int rl_rank(void);

/* Its rank among the processes on this host, or -1. */
int rl_rank_on_host(void);

/* Fills in {rank}, {host} and {pid}; without a launcher the rank is 0. Other text stays as it is. Under a launcher, a
 * name that would clash gains ".rankN" before its extension: one with neither {rank} nor {pid}, unless it has {host}
 * and this is the host's first rank. A device or a pipe, such as /dev/stdout, and "-" stay. The caller frees the
 * result. */
char *rl_rank_path(const char *pattern);
