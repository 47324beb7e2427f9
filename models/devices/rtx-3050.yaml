version: 1
name: GeForce RTX 3050
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3858
link: pcie4x8
units: 20
clock: 1777 MHz
clock.base: 1552 MHz
watts: 130 W
memory: 8 GiB
memory.bus: 128
memory.rate: 14000 MT/s
l2.size: 2 MiB
