version: 1
name: Tesla C1060
extends: gt200
source: TechPowerUp's GPU database, entry c1539; memory unverified
units: 30
clock: 1296 MHz
watts: 188 W
memory: 4 GiB
memory.bus: 512
memory.rate: 1600 MT/s
