"""Measures what `roofline profile` costs and how right it is, side by side with Nsight Compute. It prints each figure
as soon as it has it, and a table at the end. The profiles and logs stay in the output folder.
"""

import argparse
import collections
import json
import math
import pathlib
import subprocess
import sys
import time
from typing import Any

from gated import Program, Run

HERE = pathlib.Path(__file__).resolve().parent
# The fewest counters that give a roofline, read once for each kernel and shape.
NCU = ["ncu", "--filter-mode", "per-launch-config", "-c", "1", "--clock-control", "none", "--cache-control", "none",
       "--metrics", "dram__bytes_read.sum,dram__bytes_write.sum,lts__t_sectors_srcunit_tex.sum,"
       "sm__pipe_tensor_cycles_active.sum,sm__inst_executed_pipe_fma.sum"]
OPTIONS: dict[str, list[str]] = {"trace": ["--trace-only"], "default": [], "exact": ["--exact"]}
# The bytes that the longest-running launches of these kernels must move.
ARITHMETIC = {"known": {"CUDAFunctor_add": [12 * (6 << 20), 12 << 24, 12 << 26], "sin_kernel": [8 << 24]},
              "graph": {"CUDAFunctor_add": [12 << 24], "sin_kernel": [8 << 24]}}
SHORTEST_CHECKED = 20e-6
Step = dict[str, Any]


def each(step: Step, key: str) -> float:
    """A total, for one launch; NaN if it is unknown."""
    return math.nan if step.get(key) is None else float(step[key] / step.get("count", 1))


def has_counts(step: Step) -> bool:
    """Whether its flops and bytes are known, and its own."""
    return "uncounted" not in step.get("flags", []) and not step.get("estimated")


def worst(errors: list[float]) -> str:
    """The largest of some relative errors."""
    known = [error for error in errors if not math.isnan(error)]
    unknown = f"; {len(errors) - len(known)} unknown" if len(known) < len(errors) else ""
    return (f"{max(known, key=abs):+.1%} at worst, of {len(known)}" if known else "nothing to compare") + unknown


def peak_megabytes(pid: int) -> float:
    """The most memory that a process has had resident."""
    return int(pathlib.Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


class Bench:
    """The runs, named PROGRAM-MODE-ROUND, and what has been found so far."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.folder = options, pathlib.Path(options.output)
        self.deadline = time.monotonic() + options.seconds
        self.runs: dict[str, Run] = {}
        self.seconds: dict[tuple[str, str], list[float]] = collections.defaultdict(list)
        self.table: dict[str, dict[str, str]] = collections.defaultdict(dict)
        self.programs = {
            "graph": Program([options.programs, "graph"]),
            "transformer": Program([str(HERE / "transformer.py"), "200"], "torch torch._dynamo"),
            "resnet": Program([options.programs, "resnet"], "torch torchvision"),
            "jax": Program([options.programs, "jax"], "torch jax.numpy"),
            "llm": Program([options.programs, "llm"], "torch transformers.models.llama.modeling_llama"),
            "short": Program([str(HERE / "transformer.py"), "20"], "torch torch._dynamo"),
            "known": Program([str(HERE / "known.py")]),
            "endless": Program([str(HERE / "endless.py")]),
        }
        self.folder.mkdir(parents=True, exist_ok=True)

    def start(self, name: str) -> None:
        """Lets a run import its modules."""
        program, mode, _ = name.split("-")
        if mode == "whole":
            return
        stem = self.folder / name
        events = ["--events", f"{stem}.events"] if self.options.events and program != "endless" else []
        profiler = NCU if mode == "ncu" else []
        if mode in OPTIONS:
            profiler = [self.options.roofline, "profile", "--after", "0", "-o", f"{stem}.yaml", *events, *OPTIONS[mode]]
        self.runs[name] = Run(stem, profiler, self.programs[program])

    def note(self, row: str, column: str, text: str) -> None:
        """Keeps a figure, and shows it."""
        self.table[row][column] = text
        print(f"  {row}, {column}: {text}", flush=True)
        (self.folder / "table.json").write_text(json.dumps(self.table, indent=1))

    def finish(self, name: str, limit: float = 40) -> Run:
        """Runs it, and keeps its time if it ended well."""
        run = self.runs[name].finish(min(limit, self.deadline - time.monotonic()))
        print(f"{name}: {run.seconds:.2f} s, loop {run.loop_seconds():.2f} s, status {run.process.returncode}", flush=True)
        for line in run.log.read_text().splitlines():
            if line.startswith("roofline: ") and not line.startswith("roofline: saved"):
                print(f"  {line}")
        if "before the gate" in run.log.read_text():
            print("  it started CUDA before the gate, so this time leaves that out")
        if run.process.returncode == 0:
            program, mode, _ = name.split("-")
            self.seconds[program, mode].append(run.seconds)
        elif not run.is_cut_off:
            print(run.log.read_text()[-500:], flush=True)
        return run

    def added(self, program: str, mode: str) -> float:
        """The best time in that mode, less the best time alone."""
        return min(self.seconds[program, mode]) - min(self.seconds[program, "alone"])

    def kernels(self, path: pathlib.Path, *device: str) -> list[Step]:
        """The kernels of a profile, without its fills and copies."""
        text = subprocess.check_output([self.options.roofline, "analyze", str(path), *device, "--format", "json"])
        return [step for step in json.loads(text)["results"][0]["steps"]
                if step["kind"] == "kernel" and not step["name"].startswith("[")]

    def kernels_of(self, name: str, *device: str) -> list[Step]:
        """Those of a run."""
        return self.kernels(self.folder / f"{name}.yaml", *device)

    def judge_default(self, program: str) -> None:
        """The cost, the share of the time that has counts, and the projection."""
        loop = self.runs[f"{program}-alone-1"].loop_seconds()
        self.note("added, s (allowed)", program, f"{self.added(program, 'default'):.2f} ({2 + loop / 10:.2f})")
        steps = self.kernels_of(f"{program}-default-1")
        counted = sum(step["seconds"] for step in steps if has_counts(step)) / sum(step["seconds"] for step in steps)
        self.note("time with counts", program, f"{counted:.1%}")
        if self.options.h200:
            real = self.kernels(pathlib.Path(self.options.h200) / f"{program}.yaml")
            projected = self.kernels_of(f"{program}-default-1", "-d", "h200-sxm")
            error = sum(step["seconds"] for step in projected) / sum(step["seconds"] for step in real) - 1
            self.note("H200 projection", program, f"{error:+.1%}")

    def judge_trace(self, program: str) -> None:
        """Whether sampling changed what ran."""
        self.note("added by --trace-only, s", program, f"{self.added(program, 'trace'):.2f}")
        launches: collections.Counter[str] = collections.Counter()
        for mode, sign in (("default", 1), ("trace", -1)):
            for step in self.kernels_of(f"{program}-{mode}-1"):
                launches[step["name"]] += sign * step.get("count", 1)
        self.note("launches that differ", program, str(sum(abs(count) for count in launches.values())))

    def judge_bytes(self, program: str) -> None:
        """Against arithmetic."""
        errors = []
        for part, sizes in ARITHMETIC[program].items():
            steps = [step for step in self.kernels_of(f"{program}-default-1") if part in step["name"]]
            longest = sorted(steps, key=lambda step: -float(step["seconds"]))[:len(sizes)]
            errors += [moved / size - 1 for moved, size in zip(sorted(each(step, "bytes") for step in longest), sizes)]
        self.note("DRAM bytes against arithmetic", program, worst(errors))

    def judge_flops(self, counted: str) -> None:
        """Each matmul against the counted launch of its kernel that lasts most nearly as long."""
        program = "transformer" if counted == "short" else counted
        exact = [step for step in self.kernels_of(f"{counted}-exact-1") if has_counts(step)]
        errors = []
        for step in self.kernels_of(f"{program}-default-1"):
            seconds = each(step, "seconds")
            apart = [(abs(math.log(each(other, "seconds") / seconds)), each(other, "flops")) for other in exact
                     if other["name"] == step["name"]]
            if step.get("family") == "matmul" and seconds >= SHORTEST_CHECKED and has_counts(step) and apart:
                errors.append(each(step, "flops") / min(apart)[1] - 1)
        self.note("matmuls' flops against --exact", program, worst(errors))

    def race_ncu(self, program: str) -> None:
        """Cuts it off once it has added a little over ten times as much as the default."""
        alone, ours = min(self.seconds[program, "alone"]), max(self.added(program, "default"), 0.3)
        run = self.finish(f"{program}-ncu-1", alone + 10.5 * ours)
        if run.is_cut_off or run.process.returncode == 0:
            self.note("added by ncu, s", program, f"{'over ' if run.is_cut_off else ''}{run.seconds - alone:.1f}")

    def watch_memory(self) -> None:
        """Of a program that launches without end, which is then killed together with roofline."""
        seconds = min(self.options.endless, self.deadline - time.monotonic())
        alone, profiled = self.runs["endless-alone-1"], self.runs["endless-default-1"]
        pid = alone.release()
        time.sleep(min(3, seconds))
        baseline = peak_megabytes(pid)
        alone.kill()
        pid, peaks = profiled.release(), []
        for _ in range(6):
            time.sleep(seconds / 6)
            peaks.append((peak_megabytes(pid) - baseline, peak_megabytes(profiled.process.pid)))
        profiled.kill()
        self.note("added memory + roofline's, MB", "endless",
                  ", ".join(f"{added:.0f} + {own:.0f}" for added, own in peaks) + f" over {seconds:.0f} s")
        steps = self.kernels_of("endless-default-1")
        self.note("after kill -9", "endless", f"{sum(step.get('count', 1) for step in steps)} launches read, "
                  f"{sum(step.get('count', 1) for step in steps if has_counts(step))} with counts")

    def time_whole(self, program: str) -> None:
        """Without the gate, to show whether it hides any cost."""
        seconds = []
        for profiler in ([], [self.options.roofline, "profile", "-o", str(self.folder / f"{program}-whole.yaml")]):
            start = time.perf_counter()
            subprocess.run([*profiler, sys.executable, *self.programs[program].command], capture_output=True, check=True,
                           timeout=min(30, self.deadline - time.monotonic()))
            seconds.append(time.perf_counter() - start)
        self.note("added without the gate, s", program, f"{seconds[1] - seconds[0]:.2f} to {seconds[0]:.1f}")

    def carry_out(self, name: str) -> None:
        """Runs one, and judges what it makes possible."""
        program, mode, turn = name.split("-")
        if program == "endless":
            if mode == "default":
                self.watch_memory()
        elif mode == "whole":
            self.time_whole(program)
        elif mode == "ncu":
            self.race_ncu(program)
        else:
            self.finish(name)
            if mode == "default" and program != "known":
                self.judge_default(program)
            if mode == "default" and program in ARITHMETIC and turn == "1":
                self.judge_bytes(program)
            if mode == "trace":
                self.judge_trace(program)
            if mode == "exact":
                self.judge_flops(program)


def full_plan() -> list[str]:
    """What matters most comes first. Round 0 reads the libraries from the disk."""
    five = ["graph", "transformer", "resnet", "jax", "llm"]
    return [*(f"{program}-{run}" for program in five for run in ("alone-0", "alone-1", "default-1", "trace-1")),
            *(f"graph-{mode}-{turn}" for turn in (3, 4) for mode in ("alone", "default")),  # it adds least, beside noise
            "known-default-1", "known-exact-1", "graph-exact-1", "short-exact-1", "endless-alone-1", "endless-default-1",
            "transformer-whole-1", *(f"{program}-ncu-1" for program in five),
            *(f"{program}-default-2" for program in five)]


def main() -> None:
    """Carries out as much of the plan as there is time for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--roofline", default="roofline")
    parser.add_argument("--programs", required=True, help="a script that runs `graph`, `resnet`, `jax` or `llm`, and "
                        "prints `loop SECONDS s`")
    parser.add_argument("--h200", help="a folder with PROGRAM.yaml from `profile --trace-only --after 0` on an H200")
    parser.add_argument("--output", default="measured")
    parser.add_argument("--events", action="store_true", help="also saves the events, which costs a little time")
    parser.add_argument("--seconds", type=float, default=360, help="the time for everything")
    parser.add_argument("--endless", type=float, default=20, help="the seconds over which memory is watched")
    parser.add_argument("plan", nargs="*", default=full_plan(), help="runs, such as graph-alone-1 graph-default-1")
    bench = Bench(parser.parse_args())
    try:
        for name in bench.options.plan:
            bench.start(name)
        for run in bench.runs.values():
            run.wait_at_gate()
        print(f"imported, with {bench.deadline - time.monotonic():.0f} s left", flush=True)
        for name in bench.options.plan:
            if time.monotonic() > bench.deadline - 3:
                print(f"{name}: no time left")
                continue
            try:
                bench.carry_out(name)
            except Exception as error:  # no one failure may cost the other runs
                print(f"{name} failed: {error!r}", file=sys.stderr, flush=True)
    finally:
        for run in bench.runs.values():
            run.kill()
    print()
    for row, cells in bench.table.items():
        print(f"{row:32}", " | ".join(f"{column} {text}" for column, text in cells.items()))


if __name__ == "__main__":
    main()
