version: 1
name: Quadro P2000
extends: pascal
source: TechPowerUp's GPU database, entry c2931
units: 8
clock: 1480 MHz
clock.base: 1076 MHz
watts: 75 W
memory: 5 GiB
memory.bus: 160
memory.rate: 7008 MT/s
l2.size: 1280 KiB
