version: 1
name: Tesla C2050
extends: fermi
aliases: [Tesla C2050 / C2070]
source: TechPowerUp's GPU database, entry c923
ecc: on
units: 14
clock: 1147 MHz
watts: 238 W
memory: 3 GiB
memory.bus: 384
memory.rate: 3000 MT/s
copy-engines: 2
l2.size: 768 KiB
