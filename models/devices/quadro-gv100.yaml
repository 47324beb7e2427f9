version: 1
name: Quadro GV100
extends: volta
source: TechPowerUp's GPU database, entry c3066
units: 80
clock: 1627 MHz
clock.base: 1132 MHz
watts: 250 W
memory: 32 GiB
memory.bus: 4096
memory.rate: 1696 MT/s
l2.size: 6 MiB
