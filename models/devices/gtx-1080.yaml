version: 1
name: GeForce GTX 1080
extends: pascal
source: TechPowerUp's GPU database, entry c2839
units: 20
clock: 1733 MHz
clock.base: 1607 MHz
watts: 180 W
memory: 8 GiB
memory.bus: 256
memory.rate: 10008 MT/s
l2.size: 2 MiB
