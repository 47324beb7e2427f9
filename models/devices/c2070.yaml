version: 1
name: Tesla C2070
extends: fermi
source: TechPowerUp's GPU database, entry c924
ecc: on
units: 14
clock: 1147 MHz
watts: 238 W
memory: 6 GiB
memory.bus: 384
memory.rate: 2988 MT/s
copy-engines: 2
l2.size: 768 KiB
