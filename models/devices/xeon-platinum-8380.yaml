version: 1
name: Intel Xeon Platinum 8380
extends: ice-lake-x
aliases: [xeon-8380]
source: Intel ARK, product 212287; the all-core clock and l2.size unverified
units: 40
clock: 2.7 GHz
clock.base: 2.3 GHz
watts: 270 W
memory.bus: 512
memory.rate: 3200 MT/s
l2.size: 50 MiB
l3.size: 60 MiB
