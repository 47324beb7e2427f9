version: 1
name: GeForce GTS 450
extends: fermi-gf104
source: TechPowerUp's GPU database, entry c1778
units: 4
clock: 1566 MHz
watts: 106 W
memory: 1 GiB
memory.bus: 128
memory.rate: 3608 MT/s
l2.size: 256 KiB
