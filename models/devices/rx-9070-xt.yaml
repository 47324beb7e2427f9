version: 1
name: AMD Radeon RX 9070 XT
extends: rdna4
source: TechPowerUp's GPU database, entry c4229; l3.size unverified
units: 64
clock: 2970 MHz
clock.base: 1660 MHz
watts: 304 W
memory: 16 GiB
memory.bus: 256
memory.rate: 20144 MT/s
l2.size: 8 MiB
l3.size: 64 MiB
