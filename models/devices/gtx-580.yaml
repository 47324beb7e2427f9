version: 1
name: GeForce GTX 580
extends: fermi
source: TechPowerUp's GPU database, entry c270
units: 16
clock: 1544 MHz
watts: 244 W
memory: 1536 MiB
memory.bus: 384
memory.rate: 4008 MT/s
l2.size: 768 KiB
lanes.fp64: 4
