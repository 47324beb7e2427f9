version: 1
name: NVIDIA GB10
extends: blackwell-rtx
aliases: [dgx-spark]
source: TechPowerUp's GPU database, entry c4342; L2 and copy engines from its deviceQuery output
link: integrated
units: 48
clock: 2418 MHz
clock.base: 1665 MHz
watts: 140 W
memory: 128 GiB
memory.bus: 256
memory.rate: 8536 MT/s
copy-engines: 1
l2.size: 24 MiB
