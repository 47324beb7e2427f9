version: 1
name: Apple M4 Pro GPU
extends: apple-gpu
source: unverified
units: 20
clock: 1578 MHz
watts: 35 W
memory: 24 GiB
memory.bus: 256
memory.rate: 8533 MT/s
l2.size: 512 KiB
l3.size: 24 MiB
