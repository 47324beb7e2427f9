version: 1
name: GeForce GTX 1060 6GB
extends: pascal
source: TechPowerUp's GPU database, entry c2862
units: 10
clock: 1709 MHz
clock.base: 1506 MHz
watts: 120 W
memory: 6 GiB
memory.bus: 192
memory.rate: 8008 MT/s
l2.size: 1536 KiB
