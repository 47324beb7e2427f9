version: 1
name: GeForce 9800 GTX+
extends: g9x
aliases: [GeForce 9800 GTX/9800 GTX+]
source: TechPowerUp's GPU database, entry c237
units: 16
clock: 1836 MHz
watts: 141 W
memory: 512 MiB
memory.bus: 256
memory.rate: 2200 MT/s
