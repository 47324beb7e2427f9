version: 1
name: NVIDIA A10G
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3798; units, watts and lanes.tensor.int8 unverified
ecc: on
units: 80
clock: 1710 MHz
clock.base: 1320 MHz
watts: 300 W
memory: 24 GiB
memory.bus: 384
memory.rate: 12500 MT/s
l2.size: 6 MiB
lanes.tensor.int8: 512
