version: 1
name: Tesla C2075
extends: fermi
source: TechPowerUp's GPU database, entry c563
ecc: on
units: 14
clock: 1147 MHz
watts: 247 W
memory: 6 GiB
memory.bus: 384
memory.rate: 3132 MT/s
copy-engines: 2
l2.size: 768 KiB
