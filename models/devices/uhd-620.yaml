version: 1
name: Intel UHD Graphics 620
extends: gen9
source: TechPowerUp's GPU database, entry c2909; memory.bus and memory.rate unverified
units: 3
clock: 1000 MHz
clock.base: 300 MHz
watts: 15 W
memory.bus: 128
memory.rate: 2400 MT/s
