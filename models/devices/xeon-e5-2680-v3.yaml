version: 1
name: Intel Xeon E5-2680 v3
extends: haswell
source: Intel ARK, product 81908; the all-core clock and l2.size unverified
units: 12
clock: 2.8 GHz
clock.base: 2.5 GHz
watts: 120 W
memory.bus: 256
memory.rate: 2133 MT/s
l2.size: 3 MiB
l3.size: 30 MiB
