version: 1
name: Intel Arc A770
extends: xe-hpg
aliases: [a770]
source: TechPowerUp's GPU database, entry c3914; memory.rate unverified
units: 32
clock: 2400 MHz
clock.base: 2100 MHz
watts: 225 W
memory: 16 GiB
memory.bus: 256
memory.rate: 17500 MT/s
l2.size: 16 MiB
