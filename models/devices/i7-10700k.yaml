version: 1
name: Intel Core i7-10700K
extends: skylake
source: Intel ARK, product 199335; the all-core clock and l2.size unverified
units: 8
clock: 4.7 GHz
clock.base: 3.8 GHz
watts: 125 W
memory.bus: 128
memory.rate: 2933 MT/s
l2.size: 2 MiB
l3.size: 16 MiB
