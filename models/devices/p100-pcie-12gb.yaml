version: 1
name: Tesla P100-PCIE-12GB
extends: pascal-gp100
source: TechPowerUp's GPU database, entry c2915
ecc: on
units: 56
clock: 1329 MHz
clock.base: 1190 MHz
watts: 250 W
memory: 12 GiB
memory.bus: 3072
memory.rate: 1430 MT/s
l2.size: 3 MiB
