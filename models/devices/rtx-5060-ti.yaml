version: 1
name: GeForce RTX 5060 Ti
extends: blackwell-rtx
source: TechPowerUp's GPU database, entry c4292
link: pcie5x8
units: 36
clock: 2572 MHz
clock.base: 2407 MHz
watts: 180 W
memory: 16 GiB
memory.bus: 128
memory.rate: 28000 MT/s
l2.size: 32 MiB
