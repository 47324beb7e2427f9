version: 1
name: GeForce GT 730 (GK208, GDDR5)
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c1988
link: pcie2x8
units: 2
clock: 902 MHz
watts: 38 W
memory: 1 GiB
memory.bus: 64
memory.rate: 5012 MT/s
l2.size: 512 KiB
lanes.fp64: 8
