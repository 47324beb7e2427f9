version: 1
name: Quadro K1000M
extends: kepler
source: TechPowerUp's GPU database, entry c1425; link unverified
link: pcie2x16
units: 1
clock: 850 MHz
watts: 45 W
memory: 2 GiB
memory.bus: 128
memory.rate: 1800 MT/s
l2.size: 256 KiB
