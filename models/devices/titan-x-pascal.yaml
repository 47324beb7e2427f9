version: 1
name: NVIDIA TITAN X (Pascal)
extends: pascal
source: TechPowerUp's GPU database, entry c2863
units: 28
clock: 1531 MHz
clock.base: 1417 MHz
watts: 250 W
memory: 12 GiB
memory.bus: 384
memory.rate: 10008 MT/s
l2.size: 3 MiB
