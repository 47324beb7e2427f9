version: 1
name: NVIDIA RTX 4000 Ada Generation
extends: ada
source: TechPowerUp's GPU database, entry c4171
units: 48
clock: 2175 MHz
clock.base: 1500 MHz
watts: 130 W
memory: 20 GiB
memory.bus: 160
memory.rate: 18000 MT/s
l2.size: 48 MiB
