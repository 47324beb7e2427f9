version: 1
name: GeForce GT 540M
extends: fermi-gf104
source: TechPowerUp's GPU database, entry c702; link unverified
units: 2
clock: 1344 MHz
watts: 35 W
memory: 1 GiB
memory.bus: 128
memory.rate: 1800 MT/s
l2.size: 256 KiB
