version: 1
name: AMD EPYC 9354
extends: zen4
source: AMD's processor specifications; l2.size unverified
units: 32
clock: 3.75 GHz
clock.base: 3.25 GHz
watts: 280 W
memory.bus: 768
memory.rate: 4800 MT/s
l2.size: 32 MiB
l3.size: 256 MiB
