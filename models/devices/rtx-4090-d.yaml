version: 1
name: GeForce RTX 4090 D
extends: ada-rtx
source: TechPowerUp's GPU database, entry c4189
units: 114
clock: 2520 MHz
clock.base: 2280 MHz
watts: 425 W
memory: 24 GiB
memory.bus: 384
memory.rate: 21000 MT/s
l2.size: 72 MiB
