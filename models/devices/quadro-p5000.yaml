version: 1
name: Quadro P5000
extends: pascal
source: TechPowerUp's GPU database, entry c2864
units: 20
clock: 1733 MHz
clock.base: 1607 MHz
watts: 180 W
memory: 16 GiB
memory.bus: 256
memory.rate: 9016 MT/s
l2.size: 2 MiB
