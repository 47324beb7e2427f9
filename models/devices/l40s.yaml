version: 1
name: NVIDIA L40S
extends: ada
source: >-
  TechPowerUp's GPU database, entry c4173; matrix peaks from stas00/ml-engineering; l2.size and watts unverified
ecc: on
units: 142
clock: 2520 MHz
clock.base: 1110 MHz
watts: 350 W
memory: 48 GiB
memory.bus: 384
memory.rate: 18000 MT/s
l2.size: 96 MiB
