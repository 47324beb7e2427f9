version: 1
name: AMD Ryzen 9 3900X
extends: zen2
aliases: [ryzen-3900x]
source: AMD's processor specifications; the all-core clock unverified
units: 12
clock: 4.05 GHz
clock.base: 3.8 GHz
watts: 105 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 6 MiB
l3.size: 64 MiB
