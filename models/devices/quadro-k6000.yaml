version: 1
name: Quadro K6000
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c2426; copy-engines unverified
units: 15
clock: 902 MHz
clock.base: 797 MHz
watts: 225 W
memory: 12 GiB
memory.bus: 384
memory.rate: 6008 MT/s
copy-engines: 2
l2.size: 1536 KiB
