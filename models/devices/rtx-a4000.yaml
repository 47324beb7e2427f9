version: 1
name: NVIDIA RTX A4000
extends: ampere
aliases: [a4000]
source: TechPowerUp's GPU database, entry c3756
units: 48
clock: 1560 MHz
clock.base: 735 MHz
watts: 140 W
memory: 16 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
