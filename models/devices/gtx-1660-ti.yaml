version: 1
name: GeForce GTX 1660 Ti
extends: turing-gtx
source: TechPowerUp's GPU database, entry c3364
units: 24
clock: 1770 MHz
clock.base: 1500 MHz
watts: 120 W
memory: 6 GiB
memory.bus: 192
memory.rate: 12000 MT/s
l2.size: 1536 KiB
