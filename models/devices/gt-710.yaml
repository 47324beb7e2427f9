version: 1
name: GeForce GT 710
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c1990
link: pcie2x8
units: 1
clock: 954 MHz
watts: 19 W
memory: 2 GiB
memory.bus: 64
memory.rate: 1800 MT/s
l2.size: 512 KiB
lanes.fp64: 8
