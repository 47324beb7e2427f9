version: 1
name: GeForce GTX 1660
extends: turing-gtx
source: TechPowerUp's GPU database, entry c3365
units: 22
clock: 1785 MHz
clock.base: 1530 MHz
watts: 120 W
memory: 6 GiB
memory.bus: 192
memory.rate: 8004 MT/s
l2.size: 1536 KiB
