version: 1
name: Quadro K4200
extends: kepler
source: TechPowerUp's GPU database, entry c2602; copy-engines unverified
link: pcie2x16
units: 7
clock: 784 MHz
clock.base: 771 MHz
watts: 108 W
memory: 4 GiB
memory.bus: 256
memory.rate: 5400 MT/s
copy-engines: 2
l2.size: 512 KiB
