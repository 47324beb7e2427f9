version: 1
name: AMD Ryzen 7 5800H
extends: zen3
aliases: [AMD Ryzen 7 5800H with Radeon Graphics, ryzen-5800h]
source: AMD's processor specifications; the all-core clock, memory.bus and memory.rate unverified
units: 8
clock: 3.8 GHz
clock.base: 3.2 GHz
watts: 45 W
memory.bus: 128
memory.rate: 3200 MT/s
l2.size: 4 MiB
l3.size: 16 MiB
