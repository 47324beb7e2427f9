version: 1
name: GeForce 8400M GS
extends: g9x
source: TechPowerUp's GPU database, entry c1696; link unverified
link: pcie1x16
units: 2
clock: 800 MHz
watts: 11 W
memory: 256 MiB
memory.bus: 64
memory.rate: 800 MT/s
