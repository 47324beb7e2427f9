version: 1
name: Quadro K2000
extends: kepler
source: TechPowerUp's GPU database, entry c1838
link: pcie2x16
units: 2
clock: 954 MHz
watts: 51 W
memory: 2 GiB
memory.bus: 128
memory.rate: 4000 MT/s
l2.size: 256 KiB
