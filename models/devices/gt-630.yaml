version: 1
name: GeForce GT 630 (GK208)
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c2396
link: pcie2x8
units: 2
clock: 902 MHz
watts: 25 W
memory: 2 GiB
memory.bus: 64
memory.rate: 1800 MT/s
l2.size: 512 KiB
lanes.fp64: 8
