version: 1
name: Tesla C870
extends: g80
source: TechPowerUp's GPU database, entry c1542
units: 16
clock: 1350 MHz
watts: 171 W
memory: 1536 MiB
memory.bus: 384
memory.rate: 1600 MT/s
