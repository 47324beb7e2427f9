version: 1
name: NVIDIA H100 NVL
extends: hopper
source: TechPowerUp's GPU database, entry c4327
ecc: on
units: 132
clock: 1785 MHz
clock.base: 1080 MHz
watts: 400 W
memory: 94 GiB
memory.bus: 6016
memory.rate: 5240 MT/s
l2.size: 50 MiB
# The published matrix peaks correspond to 1545 MHz: the clock sags under that load.
lanes.tensor.tf32: 1024*1545/1785
lanes.tensor.fp16: 2048*1545/1785
lanes.tensor.bf16: 2048*1545/1785
lanes.tensor.fp8: 4096*1545/1785
lanes.tensor.int8: 4096*1545/1785
