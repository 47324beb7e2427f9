version: 1
name: NVIDIA L20
extends: ada-rtx
source: TechPowerUp's GPU database, entry c4206; watts and lanes.tensor.int8 unverified
ecc: on
units: 92
clock: 2520 MHz
clock.base: 1440 MHz
watts: 350 W
memory: 48 GiB
memory.bus: 384
memory.rate: 18000 MT/s
l2.size: 96 MiB
lanes.tensor.int8: 512
