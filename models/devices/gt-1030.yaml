version: 1
name: GeForce GT 1030
extends: pascal
source: TechPowerUp's GPU database, entry c2954
link: pcie3x4
units: 3
clock: 1468 MHz
clock.base: 1228 MHz
watts: 30 W
memory: 2 GiB
memory.bus: 64
memory.rate: 6008 MT/s
l2.size: 512 KiB
