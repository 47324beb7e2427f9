version: 1
name: Quadro GP100
extends: pascal-gp100
source: TechPowerUp's GPU database, entry c2994
units: 56
clock: 1443 MHz
clock.base: 1304 MHz
watts: 235 W
memory: 16 GiB
memory.bus: 4096
memory.rate: 1430 MT/s
l2.size: 4 MiB
