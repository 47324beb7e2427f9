version: 1
name: Intel Xe-HPC (Ponte Vecchio)
extends: xe-hpg
aliases: [pvc]
source: unverified
link: pcie5x16
copy-engines: 2
opencl.units: 8
lanes.fp64: 128
lanes.tensor.tf32: 1024
lanes.tensor.fp16: 2048
lanes.tensor.bf16: 2048
lanes.tensor.int8: 4096
unit.threads: 2048
block.shared: 128 KiB
l1.size: 512 KiB
l2.width: 32
l2.cycles: 440
dram.latency: 550 ns
