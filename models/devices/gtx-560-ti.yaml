version: 1
name: GeForce GTX 560 Ti
extends: fermi-gf104
source: TechPowerUp's GPU database, entry c273
units: 8
clock: 1645 MHz
watts: 170 W
memory: 1 GiB
memory.bus: 256
memory.rate: 4008 MT/s
l2.size: 512 KiB
