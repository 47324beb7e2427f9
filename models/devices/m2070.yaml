version: 1
name: Tesla M2070
extends: fermi
source: TechPowerUp's GPU database, entry c1535
ecc: on
units: 14
clock: 1150 MHz
watts: 225 W
memory: 6 GiB
memory.bus: 384
memory.rate: 3132 MT/s
copy-engines: 2
l2.size: 768 KiB
