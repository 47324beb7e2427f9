version: 1
name: GeForce RTX 5070
extends: blackwell-rtx
source: TechPowerUp's GPU database, entry c4218
units: 48
clock: 2512 MHz
clock.base: 2325 MHz
watts: 250 W
memory: 12 GiB
memory.bus: 192
memory.rate: 28000 MT/s
l2.size: 48 MiB
