version: 1
name: Intel Data Center GPU Max 1100
extends: xe-hpc
source: TechPowerUp's GPU database, entry c4066; memory.bus, memory.rate and l2.size unverified
ecc: on
units: 56
clock: 1550 MHz
clock.base: 1000 MHz
watts: 300 W
memory: 48 GiB
memory.bus: 3072
memory.rate: 3200 MT/s
l2.size: 108 MiB
