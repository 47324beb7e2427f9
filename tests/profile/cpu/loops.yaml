# A profile with round figures, on a CPU that has them too: 64 GFLOP/s and 16 GB/s of DRAM for each of its four cores.
name: loops
timing: device
profiled-on:
  name: Four cores
  type: cpu
  units: 4
  clock: 2 GHz
  warp: 16
  l3.size: 32 MiB
  figures:
    fp64: 256 GFLOP/s
    fp32: 512 GFLOP/s
    l1.read: 1024 GB/s
    l2.read: 256 GB/s
    l3.read: 128 GB/s
    dram.read: {value: 32 GB/s, origin: measured}
    dram.triad: {value: 32 GB/s, origin: measured}
    dram.copy: {value: 32 GB/s, origin: measured}
    dram.read.one-core: 16 GB/s
recording: {span: 6 s, cpu-time: 18 s, spinning: 2 s, overhead: 0.9 s, threads: 4, processes: 1}
steps:
  - kernel: {name: stream, flops: {fp64: 2e9}, read: 24e9, written: 8e9, l1: 24e9, l2: 32e9, l3: 32e9, counted: yes, estimated: yes, profiled: 1.1 s,
             cpu: {file: loops.c, line: 7, threads: 4, cpu-time: 4.4 s, fp64.512: 2e9, fused: 2e9, instructions: 1e9, loaded: 16e9, stored: 8e9, accesses: 375e6}}
  - kernel: {name: scalar, flops: {fp64: 4e9}, l1: 8e9, counted: yes, estimated: yes, profiled: 2 s,
             cpu: {file: loops.c, line: 20, threads: 1, cpu-time: 2 s, fp64.scalar: 4e9, instructions: 6e9, loaded: 8e9, accesses: 1e9}}
  - kernel: {name: uneven, flops: {fp64: 128e9}, l1: 64e9, counted: yes, estimated: yes, profiled: 1.5 s,
             cpu: {file: loops.c, line: 31, threads: 4, cpu-time: 4 s, imbalance: 0.5, fp64.256: 128e9, fused: 128e9, instructions: 20e9, loaded: 64e9, accesses: 2e9}}
  - kernel: {name: interpret, flops: {fp64: 1e6}, l1: 8e9, profiled: 0.5 s,
             cpu: {binary: python3, threads: 1, cpu-time: 0.5 s, fp64.scalar: 1e6, instructions: 3e9, loaded: 6e9, stored: 2e9, accesses: 1e9}}
  - kernel: {name: compiled, uncounted: yes, profiled: 0.4 s, cpu: {threads: 1, cpu-time: 0.4 s}}
