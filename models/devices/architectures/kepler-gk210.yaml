version: 1
name: NVIDIA Kepler, compute capability 3.7
extends: kepler-gk110
aliases: [sm_37]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
registers: 131072
shared.size: 112 KiB
