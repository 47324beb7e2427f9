version: 1
name: Intel Core i7-9750H
extends: skylake
source: Intel ARK, product 191045; the all-core clock and l2.size unverified
units: 6
clock: 4 GHz
clock.base: 2.6 GHz
watts: 45 W
memory.bus: 128
memory.rate: 2666 MT/s
l2.size: 1536 KiB
l3.size: 12 MiB
