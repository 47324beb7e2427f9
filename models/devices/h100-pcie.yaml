version: 1
name: NVIDIA H100 PCIe
extends: hopper
source: TechPowerUp's GPU database, entry c3899; matrix peaks from stas00/ml-engineering
ecc: on
units: 114
clock: 1755 MHz
clock.base: 1095 MHz
watts: 350 W
memory: 80 GiB
memory.bus: 5120
memory.rate: 3186 MT/s
l2.size: 50 MiB
l2.width: 35
# The published matrix peaks correspond to 1620 MHz: the clock sags under that load.
lanes.tensor.tf32: 1024*1620/1755
lanes.tensor.fp16: 2048*1620/1755
lanes.tensor.bf16: 2048*1620/1755
lanes.tensor.fp8: 4096*1620/1755
lanes.tensor.int8: 4096*1620/1755
