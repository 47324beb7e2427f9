version: 1
name: NVIDIA Jetson Xavier NX
extends: volta-tegra
source: TechPowerUp's GPU database, entry c3642; clock.idle, l2.size, watts and modes unverified
units: 6
clock: 1100 MHz
clock.idle: 114.75 MHz
watts: 20 W
memory: 8 GiB
memory.bus: 128
memory.rate: 3732 MT/s
l2.size: 512 KiB
mode: 20w
modes:
  20w: {}
  15w: {memory.rate: 3200 MT/s, watts: 15 W}
  10w: {clock: 804 MHz, memory.rate: 3200 MT/s, watts: 10 W}
