version: 1
name: Quadro K2200
extends: maxwell
source: TechPowerUp's GPU database, entry c2601
link: pcie2x16
units: 5
clock: 1124 MHz
clock.base: 1046 MHz
watts: 68 W
memory: 4 GiB
memory.bus: 128
memory.rate: 5012 MT/s
l2.size: 2 MiB
