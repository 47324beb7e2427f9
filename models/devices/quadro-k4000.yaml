version: 1
name: Quadro K4000
extends: kepler
source: TechPowerUp's GPU database, entry c1841; copy-engines unverified
link: pcie2x16
units: 4
clock: 810 MHz
watts: 80 W
memory: 3 GiB
memory.bus: 192
memory.rate: 5616 MT/s
copy-engines: 2
l2.size: 384 KiB
