version: 1
name: NVIDIA RTX A6000
extends: ampere
aliases: [a6000]
source: TechPowerUp's GPU database, entry c3686
units: 84
clock: 1800 MHz
clock.base: 1410 MHz
watts: 300 W
memory: 48 GiB
memory.bus: 384
memory.rate: 16000 MT/s
l2.size: 6 MiB
