version: 1
name: GeForce RTX 5050
extends: blackwell-rtx
source: TechPowerUp's GPU database, entry c4220
link: pcie5x8
units: 20
clock: 2572 MHz
clock.base: 2317 MHz
watts: 130 W
memory: 8 GiB
memory.bus: 128
memory.rate: 20000 MT/s
l2.size: 24 MiB
