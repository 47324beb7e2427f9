version: 1
name: GeForce GTX 950
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2747
units: 6
clock: 1188 MHz
clock.base: 1024 MHz
watts: 90 W
memory: 2 GiB
memory.bus: 128
memory.rate: 6612 MT/s
l2.size: 1 MiB
