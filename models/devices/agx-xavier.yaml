version: 1
name: NVIDIA Jetson AGX Xavier
extends: volta-tegra
source: >-
  TechPowerUp's GPU database, entry c4088; modes from reprints of NVIDIA's nvpmodel table; clock.idle unverified
units: 8
clock: 1377 MHz
clock.idle: 114.75 MHz
watts: 30 W
memory: 32 GiB
memory.bus: 256
memory.rate: 4266 MT/s
l2.size: 512 KiB
mode: maxn
modes:
  maxn: {}
  30w: {clock: 900 MHz, memory.rate: 3200 MT/s}
  15w: {clock: 670 MHz, memory.rate: 2666 MT/s, watts: 15 W}
  10w: {clock: 520 MHz, units: 4, memory.rate: 2132 MT/s, watts: 10 W}
