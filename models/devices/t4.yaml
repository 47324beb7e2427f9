version: 1
name: Tesla T4
extends: turing
source: TechPowerUp's GPU database, entry c3316
ecc: on
units: 40
clock: 1590 MHz
clock.base: 585 MHz
watts: 70 W
memory: 16 GiB
memory.bus: 256
memory.rate: 10000 MT/s
l2.size: 4 MiB
