version: 1
name: Intel Core i5-8250U
extends: skylake
source: Intel ARK, product 124967; the all-core clock and l2.size unverified
units: 4
clock: 3.4 GHz
clock.base: 1.6 GHz
watts: 15 W
memory.bus: 128
memory.rate: 2400 MT/s
l2.size: 1 MiB
l3.size: 6 MiB
