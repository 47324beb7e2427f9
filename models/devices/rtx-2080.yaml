version: 1
name: GeForce RTX 2080
extends: turing-rtx
source: TechPowerUp's GPU database, entry c3224
units: 46
clock: 1710 MHz
clock.base: 1515 MHz
watts: 215 W
memory: 8 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
