version: 1
name: AMD EPYC 7502
extends: zen2
source: AMD's processor specifications; the all-core clock and l2.size unverified
units: 32
clock: 3 GHz
clock.base: 2.5 GHz
watts: 180 W
memory.bus: 512
memory.rate: 3200 MT/s
l2.size: 16 MiB
l3.size: 128 MiB
