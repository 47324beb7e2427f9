#!/usr/bin/env python3
"""Measures how right a CPU profile is, on loops whose sizes a seed draws. It takes minutes, and is no test.

    accuracy.py ROOFLINE FOLDER SEED [simulate|time [LOOP...]]

Times are compared with those of native runs, and traffic with a simulation of every access; see shapes.c. FOLDER keeps
the simulations, which are slow. `simulate` does only those, and `time` needs them done. Names of loops,
such as `spmv`, choose some of the shapes.
"""
import json
import os
import random
import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = int(os.environ.get("ROUNDS", "3"))
Shape = tuple[str, int, int, int]  # shapes.c's arguments


def output(*command: object, **environment: str) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True,
                          env={**os.environ, **environment}).stdout


def draw(seed: int) -> list[Shape]:
    pick = random.Random(seed).randrange
    shapes = []
    for name, parameter in ("triad", 0), ("axpy", 0), ("stencil5", pick(1000, 9000)), ("stencil7", pick(100, 400)):
        size = pick(6_000_000, 30_000_000)
        shapes.append((name, size, parameter, 1_200_000_000 // size))
    for band in pick(1000, 30_000), 0:
        rows = pick(400_000, 1_500_000)
        shapes.append(("spmv", rows, band or rows, 35_000_000 // rows))
    for least, most in (1100, 1700), (1700, 2400):
        side = 16 * pick(2, 9)
        size = pick(least, most) // side * side
        shapes.append(("matmul", size, side, max(16_000_000_000 // size**3, 1)))
    return shapes


def caches() -> str:
    words = []
    for folder in sorted(Path("/sys/devices/system/cpu/cpu0/cache").glob("index*")):
        if "Instruction" not in (folder / "type").read_text():
            words += [str(1024 * int((folder / "size").read_text().strip("K\n"))),
                      (folder / "ways_of_associativity").read_text().strip()]
    return " ".join(words)


def simulate(folder: Path, shape: Shape) -> list[float]:
    """The bytes of L2, L3 and DRAM. Repeats after the second are taken to equal it."""
    saved = folder / "-".join(map(str, shape))
    if not saved.exists():
        once, twice = ([float(word) for word in output(folder / "simulate", *shape[:3], min(repeats, shape[3]),
                                                       CACHES=caches()).split()[2:]] if repeats <= shape[3] else [0] * 3
                       for repeats in (1, 2))
        saved.write_text(json.dumps([a + (b - a) * (shape[3] - 1) for a, b in zip(once, twice)]))
    return list(json.loads(saved.read_text()))


def profile(roofline: str, folder: Path, shape: Shape) -> list[float]:
    """The loop's flops and seconds, the bytes of L2, L3 and DRAM, and the seconds that it took while profiled."""
    path = folder / f"{'-'.join(map(str, shape))}.yaml"
    taken = output(roofline, "profile", "-qo", path, "--events", path.with_suffix(".events"), folder / "shapes", *shape)
    steps = json.loads(output(roofline, "analyze", path, "--format", "json"))["results"][0]["steps"]
    own = [step for step in steps if step["name"].split(":")[0] == shape[0]]
    return [sum(step["flops"] for step in own), sum(step["measured"] for step in own),
            *(sum(step["cpu"][key] or 0 for step in own for key in keys)
              for keys in (["l2"], ["l3"], ["dram_read", "dram_written"])), float(taken.split()[1])]


def main(roofline: str, place: str, seed: str, stage: str = "all", *loops: str) -> None:
    folder = Path(place)
    folder.mkdir(exist_ok=True)
    for name, flag in ("shapes", "-g"), ("simulate", "-DSIMULATE"):
        if stage != "time":
            output("cc", "-O3", "-march=native", flag, Path(__file__).with_name("shapes.c"), "-o", folder / name)
    print(f"{'profiled / true':32}   flops    time      L2      L3    DRAM  slowdown  DRAM in each round")
    for shape in draw(int(seed)):
        if loops and shape[0] not in loops:
            continue
        traffic = simulate(folder, shape)
        if stage == "simulate":
            continue
        rounds = []
        for _ in range(ROUNDS):
            flops, seconds = map(float, output(folder / "shapes", *shape).split())
            truths = [flops, seconds, *traffic, seconds]
            rounds.append([found / true for found, true in zip(profile(roofline, folder, shape), truths)])
        print(f"{' '.join(map(str, shape)):32}", *(f"{statistics.median(ratios):7.3f}" for ratios in zip(*rounds)),
              " ", *(f"{ratios[4]:5.2f}" for ratios in rounds), flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
