version: 1
name: NVIDIA Jetson TX2
extends: pascal-tegra
aliases: [tx2, NVIDIA Tegra X2]
source: TechPowerUp's GPU database, entry c3231; clock.idle and modes unverified
units: 2
clock: 1300 MHz
clock.idle: 114.75 MHz
watts: 15 W
memory: 8 GiB
memory.bus: 128
memory.rate: 3732 MT/s
l2.size: 512 KiB
mode: maxn
modes:
  maxn: {}
  max-p: {clock: 1122 MHz, memory.rate: 3200 MT/s}
  max-q: {clock: 854 MHz, memory.rate: 2662 MT/s, watts: 7.5 W}
