version: 1
name: AMD Radeon RX Vega 56
extends: gcn5
aliases: [vega-56]
source: TechPowerUp's GPU database, entry c2993
units: 56
clock: 1471 MHz
clock.base: 1156 MHz
watts: 210 W
memory: 8 GiB
memory.bus: 2048
memory.rate: 1600 MT/s
l2.size: 4 MiB
