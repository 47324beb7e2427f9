version: 1
name: Quadro P4000
extends: pascal
source: TechPowerUp's GPU database, entry c2930
units: 14
clock: 1480 MHz
clock.base: 1202 MHz
watts: 105 W
memory: 8 GiB
memory.bus: 256
memory.rate: 7604 MT/s
l2.size: 2 MiB
