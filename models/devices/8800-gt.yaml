version: 1
name: GeForce 8800 GT
extends: g9x
source: TechPowerUp's GPU database, entry c201
units: 14
clock: 1500 MHz
watts: 125 W
memory: 512 MiB
memory.bus: 256
memory.rate: 1800 MT/s
