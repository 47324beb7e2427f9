version: 1
name: Copy of 32-bit elements
description: >-
  Can a laptop's CPU copy faster than its memory? The rates are from a forum thread; the size is assumed.
params: {elements: 2^20}
timing: loop
steps:
  - copy: {elements: elements}
measured:
  i7-3840qm: 36.6 GB/s
  hd-4000: 22.6 GB/s
  quadro-k1000m: 17.5 GB/s
