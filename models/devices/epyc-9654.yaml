version: 1
name: AMD EPYC 9654
extends: zen4
source: AMD's processor specifications; l2.size unverified
units: 96
clock: 3.55 GHz
clock.base: 2.4 GHz
watts: 360 W
memory.bus: 768
memory.rate: 4800 MT/s
l2.size: 96 MiB
l3.size: 384 MiB
