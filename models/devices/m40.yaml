version: 1
name: Tesla M40
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2771
ecc: on
units: 24
clock: 1112 MHz
clock.base: 948 MHz
watts: 250 W
memory: 12 GiB
memory.bus: 384
memory.rate: 6008 MT/s
l2.size: 3 MiB
