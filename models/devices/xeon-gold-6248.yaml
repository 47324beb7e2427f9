version: 1
name: Intel Xeon Gold 6248
extends: skylake-x
aliases: [xeon-6248]
source: Intel ARK, product 192446; the all-core clock and l2.size unverified
units: 20
clock: 2.5 GHz
watts: 150 W
memory.bus: 384
memory.rate: 2933 MT/s
l2.size: 20 MiB
l3.size: 28160 KiB
