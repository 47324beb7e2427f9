version: 1
name: NVIDIA Jetson AGX Orin 32GB
extends: ampere-tegra
source: TechPowerUp's GPU database, entry c4084; clock.idle, l2.size and modes unverified
units: 14
clock: 930 MHz
clock.idle: 306 MHz
watts: 40 W
memory: 32 GiB
memory.bus: 256
memory.rate: 6400 MT/s
l2.size: 4 MiB
mode: maxn
modes:
  maxn: {}
  40w: {clock: 816 MHz}
  30w: {clock: 612 MHz, units: 8, watts: 30 W}
  15w: {clock: 408 MHz, units: 6, memory.rate: 4266 MT/s, watts: 15 W}
