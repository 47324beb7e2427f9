version: 1
name: NVIDIA A2
extends: ampere
source: TechPowerUp's GPU database, entry c3848
link: pcie4x8
ecc: on
units: 10
clock: 1770 MHz
clock.base: 1440 MHz
watts: 60 W
memory: 16 GiB
memory.bus: 128
memory.rate: 12500 MT/s
l2.size: 2 MiB
