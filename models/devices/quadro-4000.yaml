version: 1
name: Quadro 4000
extends: fermi
source: TechPowerUp's GPU database, entry c898; copy-engines unverified
units: 8
clock: 950 MHz
watts: 142 W
memory: 2 GiB
memory.bus: 256
memory.rate: 2808 MT/s
copy-engines: 2
l2.size: 512 KiB
