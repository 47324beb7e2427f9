version: 1
name: Intel Arc A380
extends: xe-hpg
aliases: [a380]
source: TechPowerUp's GPU database, entry c3913
link: pcie4x8
units: 8
clock: 2050 MHz
clock.base: 2000 MHz
watts: 75 W
memory: 6 GiB
memory.bus: 96
memory.rate: 15500 MT/s
l2.size: 4 MiB
