version: 1
name: AMD EPYC 7763
extends: zen3
source: AMD's processor specifications; the all-core clock and l2.size unverified
units: 64
clock: 3 GHz
clock.base: 2.45 GHz
watts: 280 W
memory.bus: 512
memory.rate: 3200 MT/s
l2.size: 32 MiB
l3.size: 256 MiB
