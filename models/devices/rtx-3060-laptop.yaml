version: 1
name: GeForce RTX 3060 Laptop GPU
extends: ampere-rtx
aliases: [rtx-3060-mobile]
source: TechPowerUp's GPU database, entry c3757
# Laptops differ: a higher power limit gives a clock up to a third higher.
units: 30
clock: 1425 MHz
clock.base: 900 MHz
watts: 80 W
memory: 6 GiB
memory.bus: 192
memory.rate: 14000 MT/s
l2.size: 3 MiB
