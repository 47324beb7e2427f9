version: 1
name: Intel Core i7-7700HQ
extends: skylake
source: Intel ARK, product 97185; the all-core clock and l2.size unverified
units: 4
clock: 3.4 GHz
clock.base: 2.8 GHz
watts: 45 W
memory.bus: 128
memory.rate: 2400 MT/s
l2.size: 1 MiB
l3.size: 6 MiB
