version: 1
name: Intel Xeon E5-2670
extends: sandy-bridge
aliases: [Intel Xeon CPU E5-2670 0 @ 2.60GHz]
source: Intel ARK, product 64595; the all-core clock and l2.size unverified
units: 8
clock: 3 GHz
clock.base: 2.6 GHz
watts: 115 W
memory.bus: 256
memory.rate: 1600 MT/s
l2.size: 2 MiB
l3.size: 20 MiB
