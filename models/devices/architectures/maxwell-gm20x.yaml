version: 1
name: NVIDIA Maxwell, compute capability 5.2
extends: maxwell
aliases: [sm_52]
source: unverified
copy-engines: 2
shared.size: 96 KiB
