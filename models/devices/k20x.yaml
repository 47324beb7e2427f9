version: 1
name: Tesla K20X
extends: kepler-gk110
aliases: [Tesla K20Xm]
source: TechPowerUp's GPU database, entry c2315; link unverified
link: pcie2x16
ecc: on
units: 14
clock: 732 MHz
watts: 235 W
memory: 6 GiB
memory.bus: 384
memory.rate: 5200 MT/s
copy-engines: 2
l2.size: 1536 KiB
