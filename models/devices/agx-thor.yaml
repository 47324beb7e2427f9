version: 1
name: NVIDIA Jetson AGX Thor
extends: blackwell-tegra
aliases: [NVIDIA Thor, jetson-t5000]
source: TechPowerUp's GPU database, entry c4370; clock, l2.size and watts unverified
units: 20
clock: 1575 MHz
watts: 130 W
memory: 128 GiB
memory.bus: 256
memory.rate: 8536 MT/s
l2.size: 32 MiB
