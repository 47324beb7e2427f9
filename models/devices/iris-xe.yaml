version: 1
name: Intel Iris Xe Graphics (96 EU)
extends: xe-lp
source: TechPowerUp's GPU database, entry c3677; memory.bus, memory.rate and l2.size unverified
units: 6
clock: 1100 MHz
clock.base: 300 MHz
watts: 15 W
memory.bus: 128
memory.rate: 4267 MT/s
l2.size: 3840 KiB
