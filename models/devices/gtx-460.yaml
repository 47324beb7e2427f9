version: 1
name: GeForce GTX 460
extends: fermi-gf104
source: TechPowerUp's GPU database, entry c265
units: 7
clock: 1350 MHz
watts: 160 W
memory: 1 GiB
memory.bus: 256
memory.rate: 3600 MT/s
l2.size: 512 KiB
