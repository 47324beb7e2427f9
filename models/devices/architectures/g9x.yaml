version: 1
name: NVIDIA G84 to G98, compute capability 1.1
extends: g80
aliases: [sm_11]
source: unverified
link: pcie2x16
copy-engines: 1
