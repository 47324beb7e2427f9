version: 1
name: GeForce GTX 465
extends: fermi
source: TechPowerUp's GPU database, entry c266
units: 11
clock: 1215 MHz
watts: 200 W
memory: 1 GiB
memory.bus: 256
memory.rate: 3208 MT/s
l2.size: 512 KiB
lanes.fp64: 4
