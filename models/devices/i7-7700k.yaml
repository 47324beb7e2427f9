version: 1
name: Intel Core i7-7700K
extends: skylake
source: Intel ARK, product 97129; the all-core clock and l2.size unverified
units: 4
clock: 4.4 GHz
clock.base: 4.2 GHz
watts: 91 W
memory.bus: 128
memory.rate: 2400 MT/s
l2.size: 1 MiB
l3.size: 8 MiB
