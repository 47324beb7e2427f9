version: 1
name: AMD Ryzen 9 3950X
extends: zen2
aliases: [ryzen-3950x]
source: AMD's processor specifications; the all-core clock and memory.rate unverified
units: 16
clock: 3.9 GHz
clock.base: 3.5 GHz
watts: 105 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 8 MiB
l3.size: 64 MiB
