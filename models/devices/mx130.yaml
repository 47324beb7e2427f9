version: 1
name: GeForce MX130
extends: maxwell
source: TechPowerUp's GPU database, entry c3043
link: pcie3x4
units: 3
clock: 1189 MHz
clock.base: 1109 MHz
watts: 30 W
memory: 2 GiB
memory.bus: 64
memory.rate: 5012 MT/s
l2.size: 1 MiB
