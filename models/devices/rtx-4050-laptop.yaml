version: 1
name: GeForce RTX 4050 Laptop GPU
extends: ada-rtx
aliases: [rtx-4050-mobile]
source: TechPowerUp's GPU database, entry c3953; l2.size unverified
# Laptops differ: a higher power limit gives a clock up to a third higher.
link: pcie4x8
units: 20
clock: 1755 MHz
clock.base: 1455 MHz
watts: 50 W
memory: 6 GiB
memory.bus: 96
memory.rate: 16000 MT/s
l2.size: 24 MiB
