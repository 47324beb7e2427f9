version: 1
name: GeForce RTX 4070 SUPER
extends: ada-rtx
source: TechPowerUp's GPU database, entry c4186
units: 56
clock: 2475 MHz
clock.base: 1980 MHz
watts: 220 W
memory: 12 GiB
memory.bus: 192
memory.rate: 21000 MT/s
l2.size: 48 MiB
