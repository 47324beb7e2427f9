version: 1
name: NVIDIA GT21x, compute capability 1.2
extends: g9x
aliases: [sm_12]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
unit.threads: 1024
registers: 16384
block.registers: 16384
