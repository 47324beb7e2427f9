version: 1
name: Intel Xeon E5-2698 v3
extends: haswell
source: Intel ARK, product 81060; the all-core clock and l2.size unverified
units: 16
clock: 2.5 GHz
clock.base: 2.3 GHz
watts: 135 W
memory.bus: 256
memory.rate: 2133 MT/s
l2.size: 4 MiB
l3.size: 40 MiB
