version: 1
name: AMD Radeon 780M
extends: rdna3
source: >-
  TechPowerUp's GPU database, entry c4020; memory.bus, memory.rate, l3.size, registers and block.registers unverified
link: integrated
units: 12
clock: 2700 MHz
clock.base: 800 MHz
watts: 15 W
memory.bus: 128
memory.rate: 5600 MT/s
l2.size: 2 MiB
l3.size: 0
registers: 65536
block.registers: 65536
