---
version: 1
name: t
timing: device
profiled-on: h100-sxm
recording: {span: 6.165027 ms, idle: 251.203 us, gaps: 2, longest-gap: 132.139 us}
steps:
  - alloc: {bytes: 768 MiB, profiled: 257.987 us, measured: {h100-sxm: 257.987 us}}
  - kernel: {name: "[memset]", written: 805306368, precision: fp32, stream: 0, profiled: 246.082 us, measured: {h100-sxm: 246.082 us}}
  - kernel: {name: "triad(float*, float const*, float const*, int)", threads: 67108864, block: 256, read: 536920064, written: 276416256, l1: 805306368, l2: 805306368, registers: 12, flops: {fp32: 134217728}, precision: fp32, count: 20, stream: 0, profiled: 5.963349 ms, measured: {h100-sxm: 5.963349 ms}}
  - download: {bytes: 4 B, host: pageable, stream: 0, profiled: 2.56 us, measured: {h100-sxm: 2.56 us}}
measured: {h100-sxm: 6.211991 ms}
