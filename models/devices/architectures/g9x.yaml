version: 1
name: NVIDIA G84 to G98, compute capability 1.1
extends: g80
aliases: [sm_11]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
link: pcie2x16
copy-engines: 1
