version: 1
name: Tesla P100-PCIE-16GB
extends: pascal-gp100
aliases: [p100]
source: TechPowerUp's GPU database, entry c2888
ecc: on
units: 56
clock: 1329 MHz
clock.base: 1190 MHz
watts: 250 W
memory: 16 GiB
memory.bus: 4096
memory.rate: 1430 MT/s
l2.size: 4 MiB
