version: 1
name: AMD EPYC 9554
extends: zen4
source: AMD's processor specifications; l2.size unverified
units: 64
clock: 3.75 GHz
clock.base: 3.1 GHz
watts: 360 W
memory.bus: 768
memory.rate: 4800 MT/s
l2.size: 64 MiB
l3.size: 256 MiB
