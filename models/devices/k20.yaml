version: 1
name: Tesla K20
extends: kepler-gk110
aliases: [Tesla K20c, Tesla K20m]
source: TechPowerUp's GPU database, entry c564
link: pcie2x16
ecc: on
units: 13
clock: 706 MHz
watts: 225 W
memory: 5 GiB
memory.bus: 320
memory.rate: 5200 MT/s
copy-engines: 2
l2.size: 1280 KiB
