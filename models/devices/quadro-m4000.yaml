version: 1
name: Quadro M4000
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2757
units: 13
clock: 773 MHz
watts: 120 W
memory: 8 GiB
memory.bus: 256
memory.rate: 6008 MT/s
l2.size: 2 MiB
