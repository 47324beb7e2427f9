version: 1
name: Tesla P40
extends: pascal
source: TechPowerUp's GPU database, entry c2878
ecc: on
units: 30
clock: 1531 MHz
clock.base: 1303 MHz
watts: 250 W
memory: 24 GiB
memory.bus: 384
memory.rate: 7232 MT/s
l2.size: 3 MiB
