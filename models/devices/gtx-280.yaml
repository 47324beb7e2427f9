version: 1
name: GeForce GTX 280
extends: gt200
source: TechPowerUp's GPU database, entry c216
units: 30
clock: 1296 MHz
watts: 236 W
memory: 1 GiB
memory.bus: 512
memory.rate: 2214 MT/s
