version: 1
name: NVIDIA RTX 6000 Ada Generation
extends: ada
source: TechPowerUp's GPU database, entry c3933
units: 142
clock: 2505 MHz
clock.base: 915 MHz
watts: 300 W
memory: 48 GiB
memory.bus: 384
memory.rate: 20000 MT/s
l2.size: 96 MiB
