version: 1
name: AMD RDNA 4
extends: rdna3
aliases: [gfx1200, gfx1201]
source: unverified
link: pcie5x16
lanes.tensor.fp16: 512
lanes.tensor.bf16: 512
lanes.tensor.fp8: 1024
lanes.tensor.int8: 1024
