version: 1
name: GeForce GTX 285
extends: gt200
source: TechPowerUp's GPU database, entry c238
units: 30
clock: 1476 MHz
watts: 204 W
memory: 1 GiB
memory.bus: 512
memory.rate: 2484 MT/s
