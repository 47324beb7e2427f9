version: 1
name: NVIDIA Jetson Nano
extends: maxwell-tegra
source: >-
  TechPowerUp's GPU database, entry c3643; modes from reprints of NVIDIA's nvpmodel table; clock.idle unverified
units: 1
clock: 921 MHz
clock.idle: 76.8 MHz
watts: 10 W
memory: 4 GiB
memory.bus: 64
memory.rate: 3200 MT/s
l2.size: 256 KiB
mode: maxn
modes:
  maxn: {}
  5w: {clock: 640 MHz, watts: 5 W}
