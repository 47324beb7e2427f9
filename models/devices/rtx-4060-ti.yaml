version: 1
name: GeForce RTX 4060 Ti
extends: ada-rtx
source: TechPowerUp's GPU database, entry c3890
link: pcie4x8
units: 34
clock: 2535 MHz
clock.base: 2310 MHz
watts: 160 W
memory: 8 GiB
memory.bus: 128
memory.rate: 18000 MT/s
l2.size: 32 MiB
