version: 1
name: AMD Instinct MI25
extends: gcn5
source: TechPowerUp's GPU database, entry c2983
ecc: on
units: 64
clock: 1500 MHz
clock.base: 1400 MHz
watts: 300 W
memory: 16 GiB
memory.bus: 2048
memory.rate: 1704 MT/s
l2.size: 4 MiB
