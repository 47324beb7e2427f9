version: 1
name: GeForce GTX 570
extends: fermi
source: TechPowerUp's GPU database, entry c269
units: 15
clock: 1464 MHz
watts: 219 W
memory: 1280 MiB
memory.bus: 320
memory.rate: 3800 MT/s
l2.size: 640 KiB
lanes.fp64: 4
