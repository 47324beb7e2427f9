version: 1
name: GeForce GT 240
extends: gt21x
source: TechPowerUp's GPU database, entry c619
units: 12
clock: 1340 MHz
watts: 69 W
memory: 1 GiB
memory.bus: 128
memory.rate: 3400 MT/s
