version: 1
name: NVIDIA Jetson TX1
extends: maxwell-tegra
aliases: [tx1]
source: TechPowerUp's GPU database, entry c3230; memory.rate, watts and clock.idle unverified
units: 2
clock: 998 MHz
clock.idle: 76.8 MHz
watts: 15 W
memory: 4 GiB
memory.bus: 64
memory.rate: 3200 MT/s
l2.size: 256 KiB
