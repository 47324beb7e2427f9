version: 1
name: Tesla V100-PCIE-16GB
extends: volta
source: TechPowerUp's GPU database, entry c2957; watts unverified
ecc: on
units: 80
clock: 1380 MHz
clock.base: 1245 MHz
watts: 250 W
memory: 16 GiB
memory.bus: 4096
memory.rate: 1752 MT/s
l2.size: 6 MiB
