version: 1
name: Intel Xe-HPG (Alchemist)
extends: xe-lp
aliases: [dg2]
source: unverified
link: pcie4x16
queues: 32
lanes.tensor.fp16: 1024
lanes.tensor.bf16: 1024
lanes.tensor.int8: 2048
unit.threads: 4096
block.threads: 1024
registers: 131072
block.registers: 131072
shared.size: 128 KiB
l1.size: 192 KiB
l1.width: 128
l2.width: 24
shared.cycles: 35
l1.cycles: 70
l2.cycles: 260
dram.latency: 350 ns
