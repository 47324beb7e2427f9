version: 1
name: GeForce GTX 260
extends: gt200
source: TechPowerUp's GPU database, entry c217
units: 24
clock: 1242 MHz
watts: 182 W
memory: 896 MiB
memory.bus: 448
memory.rate: 1998 MT/s
