version: 1
name: NVIDIA RTX PRO 6000 Blackwell
extends: blackwell
aliases: [NVIDIA RTX PRO 6000 Blackwell Workstation Edition]
source: TechPowerUp's GPU database, entry c4272
units: 188
clock: 2617 MHz
clock.base: 1590 MHz
watts: 600 W
memory: 96 GiB
memory.bus: 512
memory.rate: 28000 MT/s
l2.size: 128 MiB
