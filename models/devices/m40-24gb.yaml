version: 1
name: Tesla M40 24GB
extends: m40
source: TechPowerUp's GPU database
memory: 24 GiB
