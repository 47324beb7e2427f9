version: 1
name: Quadro K620
extends: maxwell
source: TechPowerUp's GPU database, entry c2600
link: pcie2x16
units: 3
clock: 1124 MHz
clock.base: 1058 MHz
watts: 45 W
memory: 2 GiB
memory.bus: 128
memory.rate: 1800 MT/s
l2.size: 2 MiB
