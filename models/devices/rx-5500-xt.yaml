version: 1
name: AMD Radeon RX 5500 XT
extends: rdna
source: TechPowerUp's GPU database, entry c3468
link: pcie4x8
units: 22
clock: 1845 MHz
clock.base: 1607 MHz
watts: 130 W
memory: 4 GiB
memory.bus: 128
memory.rate: 14000 MT/s
l2.size: 2 MiB
