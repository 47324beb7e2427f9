version: 1
name: GeForce RTX 5060
extends: blackwell-rtx
source: TechPowerUp's GPU database, entry c4219
link: pcie5x8
units: 30
clock: 2497 MHz
clock.base: 2280 MHz
watts: 145 W
memory: 8 GiB
memory.bus: 128
memory.rate: 28000 MT/s
l2.size: 32 MiB
