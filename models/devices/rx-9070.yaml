version: 1
name: AMD Radeon RX 9070
extends: rdna4
source: TechPowerUp's GPU database, entry c4250; l3.size unverified
units: 56
clock: 2520 MHz
clock.base: 1330 MHz
watts: 220 W
memory: 16 GiB
memory.bus: 256
memory.rate: 20144 MT/s
l2.size: 8 MiB
l3.size: 64 MiB
