version: 1
name: AMD EPYC 7601
extends: zen
source: AMD's processor specifications; the all-core clock and l2.size unverified
units: 32
clock: 2.7 GHz
clock.base: 2.2 GHz
watts: 180 W
memory.bus: 512
memory.rate: 2666 MT/s
l2.size: 16 MiB
l3.size: 64 MiB
