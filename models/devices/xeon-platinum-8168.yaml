version: 1
name: Intel Xeon Platinum 8168
extends: skylake-x
aliases: [xeon-8168]
source: Intel ARK, product 120504; the all-core clock and l2.size unverified
units: 24
clock: 2.5 GHz
watts: 205 W
memory.bus: 384
memory.rate: 2666 MT/s
l2.size: 24 MiB
l3.size: 33 MiB
