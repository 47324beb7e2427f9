version: 1
name: GeForce 940MX (DDR3)
extends: maxwell
source: TechPowerUp's GPU database, entry c2797
link: pcie3x8
units: 3
clock: 1242 MHz
clock.base: 1004 MHz
watts: 23 W
memory: 2 GiB
memory.bus: 64
memory.rate: 2002 MT/s
l2.size: 1 MiB
