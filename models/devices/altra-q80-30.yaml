version: 1
name: Ampere Altra Q80-30
extends: neoverse-n1
source: unverified
units: 80
clock: 3 GHz
watts: 210 W
memory.bus: 512
memory.rate: 3200 MT/s
l2.size: 80 MiB
l3.size: 32 MiB
