version: 1
name: AMD EPYC 9755
extends: zen5
source: unverified
units: 128
clock: 3.5 GHz
watts: 500 W
memory.bus: 768
memory.rate: 6000 MT/s
l2.size: 128 MiB
l3.size: 512 MiB
