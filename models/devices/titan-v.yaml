version: 1
name: NVIDIA TITAN V
extends: volta
source: TechPowerUp's GPU database, entry c3051
units: 80
clock: 1455 MHz
clock.base: 1200 MHz
watts: 250 W
memory: 12 GiB
memory.bus: 3072
memory.rate: 1696 MT/s
l2.size: 4608 KiB
