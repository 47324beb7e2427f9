version: 1
name: AMD Ryzen 5 7600X
extends: zen4
aliases: [ryzen-7600x]
source: AMD's processor specifications; the all-core clock and memory.rate unverified
units: 6
clock: 5.2 GHz
clock.base: 4.7 GHz
watts: 105 W
memory.bus: 128
memory.rate: 5200 MT/s
l2.size: 6 MiB
l3.size: 32 MiB
