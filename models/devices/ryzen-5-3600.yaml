version: 1
name: AMD Ryzen 5 3600
extends: zen2
aliases: [ryzen-3600]
source: AMD's processor specifications; the all-core clock unverified
units: 6
clock: 3.95 GHz
clock.base: 3.6 GHz
watts: 65 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 3 MiB
l3.size: 32 MiB
