"""Compares a projection with a profile taken on the target: projection.py ROOFLINE SOURCE.yaml TARGET.yaml DEVICE."""

import collections
import json
import subprocess
import sys


def kernel_seconds(roofline: str, profile: str, device: str) -> dict[str, float]:
    """The time of each kernel on the device, over all its launch shapes."""
    output = subprocess.check_output([roofline, "analyze", profile, "-d", device, "--format", "json"])
    seconds: dict[str, float] = collections.defaultdict(float)
    for step in json.loads(output)["results"][0]["steps"]:
        if step["kind"] == "kernel":
            seconds[step["name"]] += step["seconds"]
    return seconds


def main(roofline: str, source: str, target: str, device: str) -> None:
    """Prints the error of the total, and of each kernel that takes over 2% of it."""
    projected, measured = (kernel_seconds(roofline, profile, device) for profile in (source, target))
    total = sum(measured.values())
    print(f"total: {sum(projected.values()):.4f} s projected, {total:.4f} s measured, "
          f"{sum(projected.values()) / total - 1:+.1%}")
    for name, seconds in sorted(measured.items(), key=lambda item: -item[1]):
        if seconds > 0.02 * total:
            print(f"{seconds / total:6.1%} {projected[name] / seconds - 1:+7.1%}  {name[:110]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
