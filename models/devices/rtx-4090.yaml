version: 1
name: GeForce RTX 4090
extends: ada-rtx
source: TechPowerUp's GPU database, entry c3889
units: 128
clock: 2520 MHz
clock.base: 2235 MHz
watts: 450 W
memory: 24 GiB
memory.bus: 384
memory.rate: 21000 MT/s
l2.size: 72 MiB
