version: 1
name: GeForce GTX 1650 SUPER
extends: turing-gtx
source: TechPowerUp's GPU database, entry c3411
units: 20
clock: 1725 MHz
clock.base: 1530 MHz
watts: 100 W
memory: 4 GiB
memory.bus: 128
memory.rate: 12000 MT/s
l2.size: 1 MiB
