version: 1
name: GeForce GT 650M
extends: kepler
source: TechPowerUp's GPU database, entry c547
units: 2
clock: 950 MHz
clock.base: 835 MHz
watts: 45 W
memory: 1 GiB
memory.bus: 128
memory.rate: 1800 MT/s
l2.size: 256 KiB
