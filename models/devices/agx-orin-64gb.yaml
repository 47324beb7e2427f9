version: 1
name: NVIDIA Jetson AGX Orin 64GB
extends: ampere-tegra
aliases: [agx-orin, jetson-agx-orin]
source: TechPowerUp's GPU database, entry c4085; clock.idle, l2.size and modes unverified
units: 16
clock: 1300 MHz
clock.idle: 306 MHz
watts: 60 W
memory: 64 GiB
memory.bus: 256
memory.rate: 6400 MT/s
l2.size: 4 MiB
mode: maxn
modes:
  maxn: {}
  50w: {clock: 816 MHz, watts: 50 W}
  30w: {clock: 612 MHz, units: 8, watts: 30 W}
  15w: {clock: 408 MHz, units: 6, memory.rate: 4266 MT/s, watts: 15 W}
