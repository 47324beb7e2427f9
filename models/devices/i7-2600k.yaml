version: 1
name: Intel Core i7-2600K
extends: sandy-bridge
source: Intel ARK, product 52214; the all-core clock and l2.size unverified
units: 4
clock: 3.5 GHz
clock.base: 3.4 GHz
watts: 95 W
memory.bus: 128
memory.rate: 1333 MT/s
l2.size: 1 MiB
l3.size: 8 MiB
