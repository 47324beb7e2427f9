version: 1
name: GeForce GT 630 (GF108)
extends: fermi-gf104
source: TechPowerUp's GPU database, entry c816
units: 2
clock: 1620 MHz
watts: 65 W
memory: 1 GiB
memory.bus: 128
memory.rate: 1800 MT/s
l2.size: 256 KiB
