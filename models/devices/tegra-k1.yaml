version: 1
name: NVIDIA Tegra K1
extends: kepler-tegra
aliases: [tk1, k1, jetson-tk1, GK20A]
source: >-
  CUDA deviceQuery output of a Jetson TK1, and of a Chromebook at rest (marcino239/chrubuntu-tegra); watts unverified
units: 1
clock: 852 MHz
clock.idle: 72 MHz
watts: 10 W
memory: 2 GiB
memory.bus: 64
memory.rate: 1848 MT/s
l2.size: 128 KiB
