version: 1
name: AMD Radeon HD 7970
extends: gcn
aliases: [Tahiti]
source: TechPowerUp's GPU database, entry c296
units: 32
clock: 925 MHz
watts: 250 W
memory: 3 GiB
memory.bus: 384
memory.rate: 5500 MT/s
l2.size: 768 KiB
lanes.fp64: 16
