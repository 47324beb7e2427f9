version: 1
name: Tesla K40
extends: kepler-gk110
aliases: [Tesla K40c, Tesla K40m]
source: TechPowerUp's GPU database, entry c2529; watts unverified
ecc: on
units: 15
clock: 876 MHz
clock.base: 745 MHz
watts: 235 W
memory: 12 GiB
memory.bus: 384
memory.rate: 6008 MT/s
copy-engines: 2
l2.size: 1536 KiB
