version: 1
name: AMD Radeon RX 9060 XT
extends: rdna4
source: TechPowerUp's GPU database, entry c4293; l3.size unverified
units: 32
clock: 3130 MHz
clock.base: 1700 MHz
watts: 160 W
memory: 16 GiB
memory.bus: 128
memory.rate: 20144 MT/s
l2.size: 4 MiB
l3.size: 32 MiB
