version: 1
name: GeForce GTX 1060 3GB
extends: pascal
source: TechPowerUp's GPU database, entry c2867
units: 9
clock: 1708 MHz
clock.base: 1506 MHz
watts: 120 W
memory: 3 GiB
memory.bus: 192
memory.rate: 8008 MT/s
l2.size: 1536 KiB
