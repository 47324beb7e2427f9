version: 1
name: Intel Arc A750
extends: xe-hpg
aliases: [a750]
source: TechPowerUp's GPU database, entry c3929
units: 28
clock: 2400 MHz
clock.base: 2050 MHz
watts: 225 W
memory: 8 GiB
memory.bus: 256
memory.rate: 16000 MT/s
l2.size: 16 MiB
