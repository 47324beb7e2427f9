version: 1
name: GeForce RTX 5090
extends: blackwell-rtx
source: TechPowerUp's GPU database, entry c4216
units: 170
clock: 2407 MHz
clock.base: 2017 MHz
watts: 575 W
memory: 32 GiB
memory.bus: 512
memory.rate: 28000 MT/s
l2.size: 96 MiB
