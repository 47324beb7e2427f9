version: 1
name: NVIDIA RTX A5000
extends: ampere
aliases: [a5000]
source: TechPowerUp's GPU database, entry c3748
units: 64
clock: 1695 MHz
clock.base: 1170 MHz
watts: 230 W
memory: 24 GiB
memory.bus: 384
memory.rate: 16000 MT/s
l2.size: 6 MiB
