version: 1
name: NVIDIA L40
extends: ada-rtx
source: TechPowerUp's GPU database, entry c3959; lanes.tensor.int8 unverified
ecc: on
units: 142
clock: 2490 MHz
clock.base: 735 MHz
watts: 300 W
memory: 48 GiB
memory.bus: 384
memory.rate: 18000 MT/s
l2.size: 96 MiB
lanes.tensor.int8: 512
