version: 1
name: Intel Core i7-8700K
extends: skylake
source: Intel ARK, product 126684; the all-core clock and l2.size unverified
units: 6
clock: 4.3 GHz
clock.base: 3.7 GHz
watts: 95 W
memory.bus: 128
memory.rate: 2666 MT/s
l2.size: 1536 KiB
l3.size: 12 MiB
