version: 1
name: GeForce GTS 250
extends: g9x
source: TechPowerUp's GPU database, entry c241; clock and memory.rate unverified
units: 16
clock: 1836 MHz
watts: 150 W
memory: 1 GiB
memory.bus: 256
memory.rate: 2200 MT/s
