version: 1
name: Quadro RTX 8000
extends: turing
source: TechPowerUp's GPU database, entry c3306
units: 72
clock: 1770 MHz
clock.base: 1395 MHz
watts: 260 W
memory: 48 GiB
memory.bus: 384
memory.rate: 14000 MT/s
l2.size: 6 MiB
