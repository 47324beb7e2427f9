version: 1
name: AMD Ryzen 9 5900X
extends: zen3
aliases: [ryzen-5900x]
source: AMD's processor specifications; the all-core clock and memory.bus unverified
units: 12
clock: 4.3 GHz
clock.base: 3.7 GHz
watts: 105 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 6 MiB
l3.size: 64 MiB
