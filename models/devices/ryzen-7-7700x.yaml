version: 1
name: AMD Ryzen 7 7700X
extends: zen4
aliases: [ryzen-7700x]
source: AMD's processor specifications; the all-core clock and memory.rate unverified
units: 8
clock: 5.1 GHz
clock.base: 4.5 GHz
watts: 105 W
memory.bus: 128
memory.rate: 5200 MT/s
l2.size: 8 MiB
l3.size: 32 MiB
