version: 1
name: AMD Ryzen 9 7950X
extends: zen4
aliases: [ryzen-7950x]
source: AMD's processor specifications; the all-core clock and memory.rate unverified
units: 16
clock: 5.1 GHz
clock.base: 4.5 GHz
watts: 170 W
memory.bus: 128
memory.rate: 5200 MT/s
l2.size: 16 MiB
l3.size: 64 MiB
