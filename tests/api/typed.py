"""A user's program, which must both run and pass `mypy --strict`."""

import roofline

seconds: float = roofline.analyze("fft length=4096 batch=4096", device="h100").seconds
ratio = roofline.compare({"steps": [{"matmul": {"m": 4096, "n": 4096, "k": 4096}}]}, devices=["a100", "h100"]).ratio
assert seconds > 0 and ratio is not None and ratio > 1

best: roofline.Standing = roofline.rank("resnet-18", devices="jetson", need="30/s")[0]
assert best.meets

cpu: roofline.Device = roofline.probe("cpu", quick=True)[0]
assert "<svg" in roofline.plot("fft length=4096 batch=4096", devices=[cpu, "h100"]).to_svg()
