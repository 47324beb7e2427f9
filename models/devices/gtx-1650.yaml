version: 1
name: GeForce GTX 1650
extends: turing-gtx
source: TechPowerUp's GPU database, entry c3366
units: 14
clock: 1665 MHz
clock.base: 1485 MHz
watts: 75 W
memory: 4 GiB
memory.bus: 128
memory.rate: 8004 MT/s
l2.size: 1 MiB
