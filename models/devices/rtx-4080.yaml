version: 1
name: GeForce RTX 4080
extends: ada-rtx
source: TechPowerUp's GPU database, entry c3888
units: 76
clock: 2505 MHz
clock.base: 2205 MHz
watts: 320 W
memory: 16 GiB
memory.bus: 256
memory.rate: 22400 MT/s
l2.size: 64 MiB
