version: 1
name: NVIDIA GT200, compute capability 1.3
extends: gt21x
aliases: [sm_13]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
lanes.fp64: 1
fp64.cycles: 48
