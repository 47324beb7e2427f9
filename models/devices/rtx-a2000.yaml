version: 1
name: NVIDIA RTX A2000
extends: ampere
aliases: [a2000]
source: TechPowerUp's GPU database, entry c3820
units: 26
clock: 1200 MHz
clock.base: 562 MHz
watts: 70 W
memory: 6 GiB
memory.bus: 192
memory.rate: 12000 MT/s
l2.size: 3 MiB
