version: 1
name: Apple M4 Max GPU
extends: apple-gpu
source: unverified
units: 40
clock: 1578 MHz
watts: 70 W
memory: 48 GiB
memory.bus: 512
memory.rate: 8533 MT/s
l2.size: 1 MiB
l3.size: 48 MiB
