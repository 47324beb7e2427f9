version: 1
name: Intel Xeon X5650
extends: nehalem
source: Intel ARK, product 47922; the all-core clock and l2.size unverified
units: 6
clock: 2.93 GHz
clock.base: 2.66 GHz
watts: 95 W
memory.bus: 192
memory.rate: 1333 MT/s
l2.size: 1536 KiB
l3.size: 12 MiB
