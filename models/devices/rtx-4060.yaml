version: 1
name: GeForce RTX 4060
extends: ada-rtx
source: TechPowerUp's GPU database, entry c4107
link: pcie4x8
units: 24
clock: 2460 MHz
clock.base: 1830 MHz
watts: 115 W
memory: 8 GiB
memory.bus: 128
memory.rate: 17000 MT/s
l2.size: 24 MiB
