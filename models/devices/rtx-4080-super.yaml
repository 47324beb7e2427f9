version: 1
name: GeForce RTX 4080 SUPER
extends: ada-rtx
source: TechPowerUp's GPU database, entry c4182
units: 80
clock: 2550 MHz
clock.base: 2295 MHz
watts: 320 W
memory: 16 GiB
memory.bus: 256
memory.rate: 23000 MT/s
l2.size: 64 MiB
