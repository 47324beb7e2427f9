version: 1
name: GeForce RTX 5080
extends: blackwell-rtx
source: TechPowerUp's GPU database, entry c4217
units: 84
clock: 2617 MHz
clock.base: 2295 MHz
watts: 360 W
memory: 16 GiB
memory.bus: 256
memory.rate: 30000 MT/s
l2.size: 64 MiB
