version: 1
name: GeForce GTX 275
extends: gt200
source: TechPowerUp's GPU database, entry c621
units: 30
clock: 1404 MHz
watts: 219 W
memory: 896 MiB
memory.bus: 448
memory.rate: 2268 MT/s
