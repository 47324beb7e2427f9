version: 1
name: GeForce GTX 470
extends: fermi
source: TechPowerUp's GPU database, entry c267
units: 14
clock: 1215 MHz
watts: 215 W
memory: 1280 MiB
memory.bus: 320
memory.rate: 3348 MT/s
l2.size: 640 KiB
lanes.fp64: 4
