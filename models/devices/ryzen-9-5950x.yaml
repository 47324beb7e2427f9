version: 1
name: AMD Ryzen 9 5950X
extends: zen3
aliases: [ryzen-5950x]
source: AMD's processor specifications; the all-core clock and memory.bus unverified
units: 16
clock: 4 GHz
clock.base: 3.4 GHz
watts: 105 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 8 MiB
l3.size: 64 MiB
