version: 1
name: AWS Graviton4
extends: neoverse-v2
source: unverified
units: 96
clock: 2.8 GHz
memory.bus: 768
memory.rate: 5600 MT/s
l2.size: 192 MiB
l3.size: 36 MiB
