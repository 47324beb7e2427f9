version: 1
name: AMD Ryzen 5 5600X
extends: zen3
aliases: [ryzen-5600x]
source: AMD's processor specifications; the all-core clock and memory.bus unverified
units: 6
clock: 4.3 GHz
clock.base: 3.7 GHz
watts: 65 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 3 MiB
l3.size: 32 MiB
