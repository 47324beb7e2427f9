version: 1
name: Quadro P620
extends: pascal
source: TechPowerUp's GPU database, entry c3085
units: 4
clock: 1354 MHz
clock.base: 1266 MHz
watts: 40 W
memory: 2 GiB
memory.bus: 128
memory.rate: 5008 MT/s
l2.size: 1 MiB
