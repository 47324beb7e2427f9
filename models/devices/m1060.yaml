version: 1
name: Tesla M1060
extends: c1060
aliases: [Tesla T10 Processor]
source: unverified; a Tesla C1060 without its fan
