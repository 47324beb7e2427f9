version: 1
name: Intel Core i9-9900K
extends: skylake
source: Intel ARK, product 186605; the all-core clock and l2.size unverified
units: 8
clock: 4.7 GHz
clock.base: 3.6 GHz
watts: 95 W
memory.bus: 128
memory.rate: 2666 MT/s
l2.size: 2 MiB
l3.size: 16 MiB
