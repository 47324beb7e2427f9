version: 1
name: Intel Core i9-11900K
extends: ice-lake
aliases: [11th Gen Intel Core i9-11900K @ 3.50GHz]
source: Intel ARK, product 212325; the all-core clock and l2.size unverified
units: 8
clock: 4.7 GHz
clock.base: 3.5 GHz
watts: 125 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 4 MiB
l3.size: 16 MiB
