version: 1
name: Intel Core i7-4770K
extends: haswell
source: Intel ARK, product 75123; the all-core clock and l2.size unverified
units: 4
clock: 3.7 GHz
clock.base: 3.5 GHz
watts: 84 W
memory.bus: 128
memory.rate: 1600 MT/s
l2.size: 1 MiB
l3.size: 8 MiB
