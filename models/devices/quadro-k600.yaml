version: 1
name: Quadro K600
extends: kepler
source: TechPowerUp's GPU database, entry c1839
link: pcie2x16
units: 1
clock: 876 MHz
watts: 41 W
memory: 1 GiB
memory.bus: 128
memory.rate: 1782 MT/s
l2.size: 256 KiB
