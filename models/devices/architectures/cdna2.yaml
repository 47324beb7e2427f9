version: 1
name: AMD CDNA 2
extends: cdna
aliases: [gfx90a]
source: >-
  rates from TechPowerUp's GPU database; registers, local memory and L1 from ROCm's GPU hardware specifications; cache
  widths and latencies from RRZE-HPC/gpu-benches (MI210); the rest unverified
# The published fp32 peak leaves out packed instructions, which can double it.
lanes.fp64: 64
lanes.tensor.fp64: 128
lanes.tensor.bf16: 512
unit.threads: 2048
l2.width: 28
fp64.cycles: 4
l1.cycles: 128
l2.cycles: 252
dram.latency: 385 ns
