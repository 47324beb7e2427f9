# From Vista on, Windows queues launches in batches and schedules each batch and allocation itself.
# Estimates, of the size that users of such machines report.
name: Windows Display Driver Model
driver.launch: 3 us
driver.wait: 40 us
driver.alloc: 150 us
