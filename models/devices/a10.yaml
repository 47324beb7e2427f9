version: 1
name: NVIDIA A10
extends: ampere
source: TechPowerUp's GPU database, entry c3793
ecc: on
units: 72
clock: 1695 MHz
clock.base: 885 MHz
watts: 150 W
memory: 24 GiB
memory.bus: 384
memory.rate: 12500 MT/s
l2.size: 6 MiB
