version: 1
name: Intel Xeon Platinum 8280
extends: skylake-x
aliases: [xeon-8280]
source: Intel ARK, product 192478; the all-core clock and l2.size unverified
units: 28
clock: 2.4 GHz
watts: 205 W
memory.bus: 384
memory.rate: 2933 MT/s
l2.size: 28 MiB
l3.size: 39424 KiB
