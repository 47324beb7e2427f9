version: 1
name: GeForce 8800 GTX
extends: g80
source: TechPowerUp's GPU database, entry c187
units: 16
clock: 1350 MHz
watts: 155 W
memory: 768 MiB
memory.bus: 384
memory.rate: 1800 MT/s
