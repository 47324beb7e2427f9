version: 1
name: AMD Radeon VII
extends: gcn5-vega20
source: TechPowerUp's GPU database, entry c3358
link: pcie3x16
units: 60
clock: 1750 MHz
clock.base: 1400 MHz
watts: 295 W
memory: 16 GiB
memory.bus: 4096
memory.rate: 2000 MT/s
l2.size: 4 MiB
lanes.fp64: 16
