---
version: 1
name: streaming
timing: loop
steps:
  - triad: {elements: 688647, precision: fp32, implementation: library}
measured:
  "cuda:0": 3.17677913548 us
---
version: 1
name: launch shape
timing: loop
steps:
  - triad: {elements: 13325225, precision: fp16, implementation: naive, block: 1024}
measured:
  "cuda:0": 53.5115284078 us
---
version: 1
name: strided copy
timing: loop
steps:
  - copy: {elements: 116064, precision: fp16, stride: 8, implementation: naive}
measured:
  "cuda:0": 3.14335142438 us
---
version: 1
name: reduce
timing: loop
steps:
  - reduce: {elements: 97620729, precision: fp32, implementation: naive}
measured:
  "cuda:0": 419.865608215 us
---
version: 1
name: elementwise
timing: loop
steps:
  - elementwise: {elements: 29516, precision: fp16, reads: 2, writes: 2, flops: 284, implementation: naive}
measured:
  "cuda:0": 3.33805096372 us
---
version: 1
name: transpose
timing: loop
steps:
  - transpose: {implementation: naive, precision: fp32, rows: 6569, columns: 1484}
measured:
  "cuda:0": 186.690915715 us
---
version: 1
name: stencil
timing: loop
steps:
  - stencil: {implementation: library, precision: fp64, radius: 1, width: 98, height: 352, depth: 117}
measured:
  "cuda:0": 29.9940749451 us
---
version: 1
name: dependent chain
timing: loop
steps:
  - kernel: {threads: 3328, block: 256, flops: 30244864, written: 13312, chains: 1, precision: fp32}
measured:
  "cuda:0": 11.7561602592 us
---
version: 1
name: transfer
timing: loop
steps:
  - upload: {bytes: 136887, host: pageable}
measured:
  "cuda:0": 13.5106817707 us
---
version: 1
name: round trip
timing: wall
steps:
  - alloc: {bytes: 100663296}
  - upload: {bytes: 100663296, host: pageable}
  - pixel-add: {elements: 25165824}
  - download: {bytes: 100663296, host: pageable}
  - free: {bytes: 100663296}
measured:
  "cuda:0": 25.384758 ms
---
version: 1
name: streams
timing: wall
streams: 4
steps:
  - upload: {bytes: 3784704, host: pinned}
  - pixel-add: {elements: 946176}
  - download: {bytes: 3784704, host: pinned}
measured:
  "cuda:0": 132.536999995 us
---
version: 1
name: sequence
timing: device
steps:
  - matmul: {m: 2848, n: 3360, k: 4696, precision: fp32}
  - matmul: {m: 832, n: 128, k: 9488, precision: fp32}
  - triad: {elements: 1688475, precision: fp32, implementation: naive}
measured:
  "cuda:0": 2.13068795204 ms
