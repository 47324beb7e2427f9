version: 1
name: Quadro RTX 5000
extends: turing
source: TechPowerUp's GPU database, entry c3308
units: 48
clock: 1815 MHz
clock.base: 1620 MHz
watts: 230 W
memory: 16 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
