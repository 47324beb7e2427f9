version: 1
name: Tesla M2090
extends: fermi
source: TechPowerUp's GPU database, entry c1537
ecc: on
units: 16
clock: 1301 MHz
watts: 250 W
memory: 6 GiB
memory.bus: 384
memory.rate: 3696 MT/s
copy-engines: 2
l2.size: 768 KiB
