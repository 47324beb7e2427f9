version: 1
name: GeForce GTX 750
extends: maxwell
source: TechPowerUp's GPU database, entry c1986
units: 4
clock: 1085 MHz
clock.base: 1020 MHz
watts: 55 W
memory: 1 GiB
memory.bus: 128
memory.rate: 5012 MT/s
l2.size: 2 MiB
