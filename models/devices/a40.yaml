version: 1
name: NVIDIA A40
extends: ampere
source: TechPowerUp's GPU database, entry c3700
ecc: on
units: 84
clock: 1740 MHz
clock.base: 1305 MHz
watts: 300 W
memory: 48 GiB
memory.bus: 384
memory.rate: 14500 MT/s
l2.size: 6 MiB
