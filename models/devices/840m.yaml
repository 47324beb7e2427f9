version: 1
name: GeForce 840M
extends: maxwell
source: TechPowerUp's GPU database, entry c2539
link: pcie3x8
units: 3
clock: 1124 MHz
clock.base: 1029 MHz
watts: 33 W
memory: 2 GiB
memory.bus: 64
memory.rate: 2002 MT/s
l2.size: 1 MiB
