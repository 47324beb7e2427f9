version: 1
name: GeForce RTX 3070
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3674
units: 46
clock: 1725 MHz
clock.base: 1500 MHz
watts: 220 W
memory: 8 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
