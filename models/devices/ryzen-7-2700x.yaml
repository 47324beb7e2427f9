version: 1
name: AMD Ryzen 7 2700X
extends: zen
aliases: [AMD Ryzen 7 2700X Eight-Core Processor, ryzen-2700x]
source: AMD's processor specifications; the all-core clock unverified
units: 8
clock: 4 GHz
clock.base: 3.7 GHz
watts: 105 W
memory.bus: 128
memory.rate: 2933 MT/s
l2.size: 4 MiB
l3.size: 16 MiB
