version: 1
name: Intel Xeon E5-2699 v4
extends: haswell
source: Intel ARK, product 91317; the all-core clock and l2.size unverified
units: 22
clock: 2.6 GHz
clock.base: 2.2 GHz
watts: 145 W
memory.bus: 256
memory.rate: 2400 MT/s
l2.size: 5632 KiB
l3.size: 55 MiB
