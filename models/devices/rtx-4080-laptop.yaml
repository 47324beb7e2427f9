version: 1
name: GeForce RTX 4080 Laptop GPU
extends: ada-rtx
aliases: [rtx-4080-mobile]
source: TechPowerUp's GPU database, entry c3947
# Laptops differ: a higher power limit gives a clock up to a third higher.
units: 58
clock: 1665 MHz
clock.base: 1290 MHz
watts: 110 W
memory: 12 GiB
memory.bus: 192
memory.rate: 18000 MT/s
l2.size: 48 MiB
