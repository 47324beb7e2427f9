version: 1
name: Quadro RTX 4000
extends: turing
source: TechPowerUp's GPU database, entry c3336
units: 36
clock: 1545 MHz
clock.base: 1005 MHz
watts: 160 W
memory: 8 GiB
memory.bus: 256
memory.rate: 13000 MT/s
l2.size: 4 MiB
