version: 1
name: Intel Data Center GPU Max 1550
extends: xe-hpc
source: TechPowerUp's GPU database, entry c4068
ecc: on
units: 128
clock: 1600 MHz
clock.base: 900 MHz
watts: 600 W
memory: 128 GiB
memory.bus: 8192
memory.rate: 3200 MT/s
l2.size: 408 MiB
