version: 1
name: Intel Core i7-3770
extends: sandy-bridge
source: Intel ARK, product 65719; the all-core clock and l2.size unverified
units: 4
clock: 3.7 GHz
clock.base: 3.4 GHz
watts: 77 W
memory.bus: 128
memory.rate: 1600 MT/s
l2.size: 1 MiB
l3.size: 8 MiB
