version: 1
name: GeForce GTX TITAN Black
extends: kepler-gk110
aliases: [titan-black]
source: TechPowerUp's GPU database, entry c2549
# fp64 runs at an eighth of this peak until it is switched on in the driver's settings.
units: 15
clock: 980 MHz
clock.base: 889 MHz
watts: 250 W
memory: 6 GiB
memory.bus: 384
memory.rate: 7000 MT/s
l2.size: 1536 KiB
