version: 1
name: Tesla M2050
extends: fermi
source: TechPowerUp's GPU database, entry c1534
ecc: on
units: 14
clock: 1150 MHz
watts: 225 W
memory: 3 GiB
memory.bus: 384
memory.rate: 3092 MT/s
copy-engines: 2
l2.size: 768 KiB
