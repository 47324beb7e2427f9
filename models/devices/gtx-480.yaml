version: 1
name: GeForce GTX 480
extends: fermi
source: TechPowerUp's GPU database, entry c268
units: 15
clock: 1401 MHz
watts: 250 W
memory: 1536 MiB
memory.bus: 384
memory.rate: 3696 MT/s
l2.size: 768 KiB
lanes.fp64: 4
