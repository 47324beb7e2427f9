version: 1
name: NVIDIA RTX 5000 Ada Generation
extends: ada
source: TechPowerUp's GPU database, entry c4152
units: 100
clock: 2550 MHz
clock.base: 1155 MHz
watts: 250 W
memory: 32 GiB
memory.bus: 256
memory.rate: 18000 MT/s
l2.size: 72 MiB
