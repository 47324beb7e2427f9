version: 1
name: GeForce GTX TITAN
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c1996
# fp64 runs at an eighth of this peak until it is switched on in the driver's settings.
units: 14
clock: 876 MHz
clock.base: 836 MHz
watts: 250 W
memory: 6 GiB
memory.bus: 384
memory.rate: 6008 MT/s
l2.size: 1536 KiB
