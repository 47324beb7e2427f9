version: 1
name: Intel Xe-LP
extends: gen9
aliases: [gen12]
source: unverified
copy-engines: 1
opencl.units: 16
lanes.fp32: 128
lanes.fp64: 0
lanes.fp16: 256
lanes.int32: 32
lanes.int8: 512
unit.threads: 3584
block.threads: 512
registers: 114688
block.registers: 114688
shared.width: 128
