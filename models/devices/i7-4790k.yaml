version: 1
name: Intel Core i7-4790K
extends: haswell
source: Intel ARK, product 80807; the all-core clock and l2.size unverified
units: 4
clock: 4.2 GHz
clock.base: 4 GHz
watts: 88 W
memory.bus: 128
memory.rate: 1600 MT/s
l2.size: 1 MiB
l3.size: 8 MiB
