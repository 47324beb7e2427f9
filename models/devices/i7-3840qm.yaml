version: 1
name: Intel Core i7-3840QM
extends: sandy-bridge
source: Intel ARK, product 70846; the all-core clock and l2.size unverified
units: 4
clock: 3.6 GHz
clock.base: 2.8 GHz
watts: 45 W
memory.bus: 128
memory.rate: 1600 MT/s
l2.size: 1 MiB
l3.size: 8 MiB
