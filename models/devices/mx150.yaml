version: 1
name: GeForce MX150
extends: pascal
source: TechPowerUp's GPU database, entry c2959
link: pcie3x4
units: 3
clock: 1532 MHz
clock.base: 1469 MHz
watts: 25 W
memory: 2 GiB
memory.bus: 64
memory.rate: 6008 MT/s
l2.size: 512 KiB
