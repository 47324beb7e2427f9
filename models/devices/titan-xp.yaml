version: 1
name: NVIDIA TITAN Xp
extends: pascal
source: TechPowerUp's GPU database, entry c2948
units: 30
clock: 1582 MHz
clock.base: 1405 MHz
watts: 250 W
memory: 12 GiB
memory.bus: 384
memory.rate: 11408 MT/s
l2.size: 3 MiB
