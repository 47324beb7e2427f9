version: 1
name: Tesla V100-PCIE-32GB
extends: v100-pcie
source: TechPowerUp's GPU database
memory: 32 GiB
