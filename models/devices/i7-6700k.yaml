version: 1
name: Intel Core i7-6700K
extends: skylake
source: Intel ARK, product 88195; the all-core clock and l2.size unverified
units: 4
clock: 4 GHz
watts: 91 W
memory.bus: 128
memory.rate: 2133 MT/s
l2.size: 1 MiB
l3.size: 8 MiB
