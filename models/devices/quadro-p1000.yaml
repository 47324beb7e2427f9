version: 1
name: Quadro P1000
extends: pascal
source: TechPowerUp's GPU database, entry c3680
units: 5
clock: 1480 MHz
clock.base: 1266 MHz
watts: 47 W
memory: 4 GiB
memory.bus: 128
memory.rate: 5012 MT/s
l2.size: 1 MiB
