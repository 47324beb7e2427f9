"""Sets the gains that a profile's report predicts against those that the changes bring, and checks the NVTX ranges.

Usage: python3 changes.py ROOFLINE CHANGES FOLDER, where CHANGES is the program built from changes.cu.
The profiles and their events are left in FOLDER.
"""

import json
import os
import subprocess
import sys
from typing import Any

# Each case of changes.cu, and the advice that its changed form follows. `host` speeds up a kernel that nothing waits for.
CASES = {
    "graph": "graph",
    "graph-slow-host": "graph",
    "fuse": "fuse",
    "fuse-small": "fuse",
    "pin": "pin",
    "wait": "wait-less",
    "host": "tune",
    "allocate": "allocate-once",
    "tf32": "precision-tf32",
}
LAUNCHES_BY_RANGE = {"outer": 1000, "outer/inner": 100, "lib:registered": 10, "replay": 60, "started": 7}


def output_of(*command: str, **variables: str) -> str:
    """Runs a command with further environment variables."""
    return subprocess.run(command, env=os.environ | variables, check=True, stdout=subprocess.PIPE, text=True).stdout


def profile(name: str, *arguments: str, **variables: str) -> Any:
    """The JSON result of one profile. `arguments` are the options and the program."""
    roofline, _, folder = sys.argv[1:]
    stem = os.path.join(folder, name)
    output_of(roofline, "profile", "-q", "-o", stem + ".yaml", "--events", stem + ".events", *arguments, **variables)
    return json.loads(output_of(roofline, "analyze", stem + ".yaml", "--format", "json"))["results"][0]


def check_ranges() -> None:
    """Prints whether each form of range holds the launches that were made in it."""
    ranges = profile("ranges", "--trace-only", "--after", "0", sys.argv[2], "ranges")["profile"]["ranges"]
    found = {each["name"]: each["count"] for each in ranges if each["name"] != "(in no range)"}
    print("ranges:", "as launched" if found == LAUNCHES_BY_RANGE else f"WRONG: {found}", flush=True)


def print_row(case: str, before: float, after: float, result: Any, change: str) -> None:
    """`before` and `after` are taken without the profiler."""
    advice = next((each for each in result["advice"] if each["name"] == change), {})
    predicted = f"{'up to ' if advice.get('at_most') else ''}{advice['gain']:.2f}x" if advice else "none"
    first = result["advice"][0]["name"] if result["advice"] else ""
    span = result["profile"]["span"]
    times = f"{before:8.4f} {after:8.4f} {span:8.4f} {span - advice.get('saved', 0):8.4f}"
    print(f"{case:16} {times} {before / after:6.2f}x {predicted:>12}  {first}", flush=True)


def compare_gains() -> None:
    """Prints a row for each case, whose real times are the shorter of two, and one for eager.py."""
    print(f"{'case':16} {'before':>8} {'after':>8} {'profiled':>8} {'foreseen':>8} {'real':>7} {'predicted':>12}  first advice")
    words = [case + form for case in CASES for form in ("", ":changed") for _ in range(2)]
    times = [float(line) for line in output_of(sys.argv[2], *words, NO_RANGES="1").split()]
    for index, (case, change) in enumerate(CASES.items()):
        before, after = (min(times[at : at + 2]) for at in (4 * index, 4 * index + 2))
        print_row(case, before, after, profile(case, "--trace-only", sys.argv[2], case, NO_RANGES="1"), change)
    eager = [sys.executable, os.path.join(os.path.dirname(__file__), "eager.py")]
    before, after = map(float, output_of(*eager, "changed").split())
    print_row("eager.py", before, after, profile("eager", "--range", "loop", *eager), "graph")


if __name__ == "__main__":
    check_ranges()
    compare_gains()
