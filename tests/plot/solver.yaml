# A made-up profile of a CPU program, with round figures that tests can look for.
name: solver
timing: device
profiled-on:
  name: Bench CPU
  extends: zen5
  units: 4
  clock: 3 GHz
  figures:
    fp64: {value: 400 GFLOP/s, origin: measured}
    fp64.avx2: {value: 200 GFLOP/s, origin: measured}
    fp64.one-core: {value: 120 GFLOP/s, origin: measured}
    l1.read: {value: 1600 GB/s, origin: measured}
    l2.read: {value: 600 GB/s, origin: measured}
    l3.read: {value: 200 GB/s, origin: measured}
    dram.read: {value: 60 GB/s, origin: measured}
    dram.read.one-core: {value: 20 GB/s, origin: measured}
steps:
  - kernel: {name: spmv, precision: fp64, flops: 4e9, read: 32e9, l1: 50e9, l2: 40e9, l3: 32e9, counted: yes,
             profiled: 0.8 s, measured: {Bench CPU: 0.8 s}}
  - kernel: {name: jacobi, precision: fp64, flops: 15e9, read: 20e9, l1: 120e9, l2: 50e9, l3: 30e9, counted: yes,
             profiled: 0.5 s, measured: {Bench CPU: 0.5 s}}
  - kernel: {name: in_cache, precision: fp64, flops: 30e9, l1: 120e9, l2: 10e9, counted: yes,
             profiled: 0.3 s, measured: {Bench CPU: 0.3 s}}
