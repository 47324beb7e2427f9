version: 1
name: Intel Arc B580
extends: xe2
aliases: [b580]
source: TechPowerUp's GPU database, entry c4244
link: pcie4x8
units: 20
clock: 2670 MHz
watts: 190 W
memory: 12 GiB
memory.bus: 192
memory.rate: 19000 MT/s
l2.size: 18 MiB
