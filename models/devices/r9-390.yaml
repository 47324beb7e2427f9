version: 1
name: AMD Radeon R9 390
extends: gcn
source: TechPowerUp's GPU database, entry c2664
units: 40
clock: 1000 MHz
watts: 275 W
memory: 8 GiB
memory.bus: 512
memory.rate: 6000 MT/s
l2.size: 1 MiB
lanes.fp64: 8
