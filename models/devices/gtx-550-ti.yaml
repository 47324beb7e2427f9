version: 1
name: GeForce GTX 550 Ti
extends: fermi-gf104
source: TechPowerUp's GPU database, entry c274
units: 4
clock: 1800 MHz
watts: 116 W
memory: 1 GiB
memory.bus: 192
memory.rate: 4104 MT/s
l2.size: 384 KiB
