version: 1
name: AMD Ryzen 7 3700X
extends: zen2
aliases: [ryzen-3700x]
source: AMD's processor specifications; the all-core clock unverified
units: 8
clock: 4 GHz
clock.base: 3.6 GHz
watts: 65 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 4 MiB
l3.size: 32 MiB
