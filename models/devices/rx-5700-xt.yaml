version: 1
name: AMD Radeon RX 5700 XT
extends: rdna
source: TechPowerUp's GPU database, entry c3339
units: 40
clock: 1905 MHz
clock.base: 1605 MHz
watts: 225 W
memory: 8 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
