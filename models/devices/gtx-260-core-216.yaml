version: 1
name: GeForce GTX 260 Core 216
extends: gt200
source: TechPowerUp's GPU database, entry c2422
units: 27
clock: 1242 MHz
watts: 182 W
memory: 896 MiB
memory.bus: 448
memory.rate: 1998 MT/s
