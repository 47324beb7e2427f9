version: 1
name: GeForce RTX 4070 Ti SUPER
extends: ada-rtx
source: TechPowerUp's GPU database, entry c4187
units: 66
clock: 2610 MHz
clock.base: 2340 MHz
watts: 285 W
memory: 16 GiB
memory.bus: 256
memory.rate: 21000 MT/s
l2.size: 48 MiB
