version: 1
name: NVIDIA T600
extends: turing-gtx
source: TechPowerUp's GPU database, entry c3796
units: 10
clock: 1335 MHz
clock.base: 735 MHz
watts: 40 W
memory: 4 GiB
memory.bus: 128
memory.rate: 10000 MT/s
l2.size: 1 MiB
