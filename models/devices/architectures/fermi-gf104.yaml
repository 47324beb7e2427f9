version: 1
name: NVIDIA Fermi, compute capability 2.1
extends: fermi
aliases: [sm_21]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
lanes.fp32: 48
lanes.fp64: 4
l2.width: 16
