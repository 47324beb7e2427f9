version: 1
name: NVIDIA Jetson Orin Nano Super
extends: ampere-tegra
source: TechPowerUp's GPU database, entry c4377; clock.idle and modes unverified
units: 8
clock: 1020 MHz
clock.idle: 306 MHz
watts: 25 W
memory: 8 GiB
memory.bus: 128
memory.rate: 6400 MT/s
l2.size: 2 MiB
mode: maxn
modes:
  maxn: {}
  25w: {clock: 918 MHz}
  15w: {clock: 612 MHz, memory.rate: 4266 MT/s, watts: 15 W}
