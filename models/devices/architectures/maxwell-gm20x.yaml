version: 1
name: NVIDIA Maxwell, compute capability 5.2
extends: maxwell
aliases: [sm_52]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
copy-engines: 2
shared.size: 96 KiB
