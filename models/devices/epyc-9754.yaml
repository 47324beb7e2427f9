version: 1
name: AMD EPYC 9754
extends: zen4
source: AMD's processor specifications; l2.size unverified
units: 128
clock: 3.1 GHz
clock.base: 2.25 GHz
watts: 360 W
memory.bus: 768
memory.rate: 4800 MT/s
l2.size: 128 MiB
l3.size: 256 MiB
