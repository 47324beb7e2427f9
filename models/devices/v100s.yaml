version: 1
name: Tesla V100S-PCIE-32GB
extends: volta
source: TechPowerUp's GPU database, entry c3467
ecc: on
units: 80
clock: 1597 MHz
clock.base: 1245 MHz
watts: 250 W
memory: 32 GiB
memory.bus: 4096
memory.rate: 2214 MT/s
l2.size: 6 MiB
