version: 1
name: GeForce RTX 3050 Laptop GPU
extends: ampere-rtx
aliases: [rtx-3050-mobile]
source: TechPowerUp's GPU database, entry c3788
# Laptops differ: a higher power limit gives a clock up to a third higher.
link: pcie4x8
units: 16
clock: 1343 MHz
clock.base: 1065 MHz
watts: 45 W
memory: 4 GiB
memory.bus: 128
memory.rate: 12000 MT/s
l2.size: 2 MiB
