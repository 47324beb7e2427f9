version: 1
name: GeForce GTX 1050
extends: pascal
source: TechPowerUp's GPU database, entry c2875
units: 5
clock: 1455 MHz
clock.base: 1354 MHz
watts: 75 W
memory: 2 GiB
memory.bus: 128
memory.rate: 7008 MT/s
l2.size: 1 MiB
