version: 1
name: Tesla V100-SXM2-32GB
extends: v100-sxm2
source: TechPowerUp's GPU database
memory: 32 GiB
