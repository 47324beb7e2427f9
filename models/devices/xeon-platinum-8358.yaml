version: 1
name: Intel Xeon Platinum 8358
extends: ice-lake-x
aliases: [xeon-8358]
source: Intel ARK, product 212282; the all-core clock and l2.size unverified
units: 32
clock: 2.9 GHz
clock.base: 2.6 GHz
watts: 250 W
memory.bus: 512
memory.rate: 3200 MT/s
l2.size: 40 MiB
l3.size: 48 MiB
