version: 1
name: Intel Xe2 (Battlemage)
extends: xe-hpg
aliases: [bmg]
source: unverified
opencl.units: 8
lanes.fp64: 8
lanes.tensor.tf32: 512
unit.threads: 2048
block.shared: 128 KiB
l1.size: 256 KiB
