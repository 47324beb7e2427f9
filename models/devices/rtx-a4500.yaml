version: 1
name: NVIDIA RTX A4500
extends: ampere
aliases: [a4500]
source: TechPowerUp's GPU database, entry c3849
units: 56
clock: 1650 MHz
clock.base: 1050 MHz
watts: 200 W
memory: 20 GiB
memory.bus: 320
memory.rate: 16000 MT/s
l2.size: 6 MiB
