version: 1
name: Intel UHD Graphics 770
extends: xe-lp
source: TechPowerUp's GPU database, entry c3844; memory.bus, memory.rate and l2.size unverified
units: 2
clock: 1450 MHz
clock.base: 300 MHz
watts: 15 W
memory.bus: 128
memory.rate: 4800 MT/s
l2.size: 1920 KiB
