version: 1
name: Intel Xeon Gold 6148
extends: skylake-x
aliases: [xeon-6148]
source: Intel ARK, product 120489; the all-core clock and l2.size unverified
units: 20
clock: 2.2 GHz
watts: 150 W
memory.bus: 384
memory.rate: 2666 MT/s
l2.size: 20 MiB
l3.size: 28160 KiB
