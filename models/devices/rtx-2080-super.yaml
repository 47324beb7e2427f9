version: 1
name: GeForce RTX 2080 SUPER
extends: turing-rtx
source: TechPowerUp's GPU database, entry c3439
units: 48
clock: 1815 MHz
clock.base: 1650 MHz
watts: 250 W
memory: 8 GiB
memory.bus: 256
memory.rate: 15500 MT/s
l2.size: 4 MiB
