version: 1
name: GeForce RTX 4070
extends: ada-rtx
source: TechPowerUp's GPU database, entry c3924
units: 46
clock: 2475 MHz
clock.base: 1920 MHz
watts: 200 W
memory: 12 GiB
memory.bus: 192
memory.rate: 21000 MT/s
l2.size: 36 MiB
