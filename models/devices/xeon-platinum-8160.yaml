version: 1
name: Intel Xeon Platinum 8160
extends: skylake-x
aliases: [xeon-8160]
source: Intel ARK, product 120501; the all-core clock and l2.size unverified
units: 24
clock: 2 GHz
watts: 150 W
memory.bus: 384
memory.rate: 2666 MT/s
l2.size: 24 MiB
l3.size: 33 MiB
