version: 1
name: GeForce GT 740M (GK208)
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c2299
link: pcie3x8
units: 2
clock: 1033 MHz
clock.base: 980 MHz
watts: 33 W
memory: 2 GiB
memory.bus: 64
memory.rate: 1800 MT/s
l2.size: 512 KiB
lanes.fp64: 8
