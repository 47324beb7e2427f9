version: 1
name: All-pairs gravity
description: Any kernel can be stated by its totals. This one gives each body a thread, and stages bodies in shared memory.
params: {bodies: 2^16, body: 16 B}
steps:
  - kernel:
      name: forces
      flops: 20*bodies^2
      read: bodies*body
      written: bodies*body
      precision: fp32
      threads: bodies
      block: 256
      registers: 32
      shared: 256*body
      chains: 3
