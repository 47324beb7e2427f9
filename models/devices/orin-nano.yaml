version: 1
name: NVIDIA Jetson Orin Nano 8GB
extends: ampere-tegra
aliases: [jetson-orin-nano]
source: TechPowerUp's GPU database, entry c4082; clock.idle and modes unverified
units: 8
clock: 625 MHz
clock.idle: 306 MHz
watts: 15 W
memory: 8 GiB
memory.bus: 128
memory.rate: 4264 MT/s
l2.size: 2 MiB
mode: 15w
modes:
  15w: {}
  7w: {clock: 408 MHz, units: 4, watts: 7 W}
