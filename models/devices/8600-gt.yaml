version: 1
name: GeForce 8600 GT
extends: g9x
source: TechPowerUp's GPU database, entry c198
link: pcie1x16
units: 4
clock: 1190 MHz
watts: 47 W
memory: 512 MiB
memory.bus: 128
memory.rate: 1400 MT/s
