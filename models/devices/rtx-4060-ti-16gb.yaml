version: 1
name: GeForce RTX 4060 Ti 16GB
extends: rtx-4060-ti
source: TechPowerUp's GPU database
memory: 16 GiB
