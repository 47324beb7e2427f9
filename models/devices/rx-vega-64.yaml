version: 1
name: AMD Radeon RX Vega 64
extends: gcn5
aliases: [vega-64]
source: TechPowerUp's GPU database, entry c2871
units: 64
clock: 1546 MHz
clock.base: 1247 MHz
watts: 295 W
memory: 8 GiB
memory.bus: 2048
memory.rate: 1890 MT/s
l2.size: 4 MiB
