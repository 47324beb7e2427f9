version: 1
name: AMD Ryzen 7 1800X
extends: zen
aliases: [AMD Ryzen 7 1800X Eight-Core Processor, ryzen-1800x]
source: AMD's processor specifications; the all-core clock unverified
units: 8
clock: 3.7 GHz
clock.base: 3.6 GHz
watts: 95 W
memory.bus: 128
memory.rate: 2666 MT/s
l2.size: 4 MiB
l3.size: 16 MiB
