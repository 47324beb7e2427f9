version: 1
name: Quadro P6000
extends: pascal
source: TechPowerUp's GPU database, entry c2865
units: 30
clock: 1645 MHz
clock.base: 1506 MHz
watts: 250 W
memory: 24 GiB
memory.bus: 384
memory.rate: 9016 MT/s
l2.size: 3 MiB
