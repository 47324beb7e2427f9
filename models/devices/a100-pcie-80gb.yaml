version: 1
name: NVIDIA A100 80GB PCIe
extends: ampere-ga100
source: TechPowerUp's GPU database, entry c3821; matrix peaks from stas00/ml-engineering; l2.size unverified
ecc: on
units: 108
clock: 1410 MHz
clock.base: 1065 MHz
watts: 300 W
memory: 80 GiB
memory.bus: 5120
memory.rate: 3024 MT/s
l2.size: 40 MiB
