version: 1
name: AMD EPYC 7713
extends: zen3
source: AMD's processor specifications; the all-core clock and l2.size unverified
units: 64
clock: 2.7 GHz
clock.base: 2 GHz
watts: 225 W
memory.bus: 512
memory.rate: 3200 MT/s
l2.size: 32 MiB
l3.size: 256 MiB
