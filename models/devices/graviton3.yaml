version: 1
name: AWS Graviton3
extends: neoverse-v1
source: unverified
units: 64
clock: 2.6 GHz
memory.bus: 512
memory.rate: 4800 MT/s
l2.size: 64 MiB
l3.size: 32 MiB
