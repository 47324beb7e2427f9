version: 1
name: Quadro K5000
extends: kepler
source: TechPowerUp's GPU database, entry c565; copy-engines unverified
link: pcie2x16
units: 8
clock: 706 MHz
watts: 122 W
memory: 4 GiB
memory.bus: 256
memory.rate: 5400 MT/s
copy-engines: 2
l2.size: 512 KiB
