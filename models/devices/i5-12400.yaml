version: 1
name: Intel Core i5-12400
extends: alder-lake
aliases: [12th Gen Intel Core i5-12400]
source: Intel ARK, product 134586; the all-core clock and l2.size unverified
units: 6
clock: 4 GHz
clock.base: 2.5 GHz
watts: 117 W
memory.bus: 128
memory.rate: 4800 MT/s
l2.size: 7680 KiB
l3.size: 18 MiB
