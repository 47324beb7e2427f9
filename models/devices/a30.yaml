version: 1
name: NVIDIA A30
extends: ampere-ga100
source: TechPowerUp's GPU database, entry c3792
ecc: on
units: 56
clock: 1440 MHz
clock.base: 930 MHz
watts: 165 W
memory: 24 GiB
memory.bus: 3072
memory.rate: 2430 MT/s
l2.size: 24 MiB
