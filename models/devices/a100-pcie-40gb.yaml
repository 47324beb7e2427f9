version: 1
name: NVIDIA A100-PCIE-40GB
extends: ampere-ga100
source: TechPowerUp's GPU database, entry c3623
ecc: on
units: 108
clock: 1410 MHz
clock.base: 765 MHz
watts: 250 W
memory: 40 GiB
memory.bus: 5120
memory.rate: 2430 MT/s
l2.size: 40 MiB
