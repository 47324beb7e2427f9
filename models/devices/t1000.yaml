version: 1
name: NVIDIA T1000
extends: turing-gtx
source: TechPowerUp's GPU database, entry c3797
units: 14
clock: 1395 MHz
clock.base: 1065 MHz
watts: 50 W
memory: 4 GiB
memory.bus: 128
memory.rate: 10000 MT/s
l2.size: 1 MiB
