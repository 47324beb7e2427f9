version: 1
name: Intel Core i5-2500K
extends: sandy-bridge
source: Intel ARK, product 52210; the all-core clock and l2.size unverified
units: 4
clock: 3.4 GHz
clock.base: 3.3 GHz
watts: 95 W
memory.bus: 128
memory.rate: 1333 MT/s
l2.size: 1 MiB
l3.size: 6 MiB
