# Windows XP's driver, like Tesla Compute Cluster mode, submits straight to the card.
name: Windows XP
driver.launch: 0.5 us
driver.wait: 1 us
