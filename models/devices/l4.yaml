version: 1
name: NVIDIA L4
extends: ada
source: TechPowerUp's GPU database, entry c4091
ecc: on
units: 58
clock: 2040 MHz
clock.base: 795 MHz
watts: 72 W
memory: 24 GiB
memory.bus: 192
memory.rate: 12500 MT/s
l2.size: 48 MiB
