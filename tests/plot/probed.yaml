# A made-up probe, with round figures that tests can look for.
name: Bench card
extends: gtx-680
figures:
  l1.read: {value: 2000 GB/s, origin: measured}
  l2.read: {value: 500 GB/s, origin: measured}
  dram.read: {value: 150 GB/s, origin: measured}
  dram.triad: {value: 160 GB/s, origin: measured}
  l1.latency: {value: 30 ns, origin: measured}
  l2.latency: {value: 150 ns, origin: measured}
  dram.latency: {value: 400 ns, origin: measured}
patterns:
  1-D, 32-bit: 140 GB/s
  2-D, 32-bit, group 1x64: 12 GB/s
  local memory, without bank conflicts: 1500 GB/s
curves:
  read:
    - [4 KiB, 2000 GB/s]
    - [16 KiB, 1990 GB/s]
    - [64 KiB, 1950 GB/s]
    - [128 KiB, 510 GB/s]
    - [256 KiB, 500 GB/s]
    - [512 KiB, 490 GB/s]
    - [2 MiB, 155 GB/s]
    - [16 MiB, 150 GB/s]
    - [256 MiB, 150 GB/s]
  latency:
    - [4 KiB, 30 ns]
    - [16 KiB, 30 ns]
    - [128 KiB, 150 ns]
    - [512 KiB, 155 ns]
    - [2 MiB, 390 ns]
    - [256 MiB, 400 ns]
