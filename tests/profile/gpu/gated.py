"""Runs Python programs one at a time on a GPU, after all have imported their packages side by side.

Importing takes longer than most programs' work, and varies by more than a profiler adds. So each program waits at a
gate once it has imported, and is timed from there until it and its profiler have ended.
"""

import contextlib
import dataclasses
import importlib
import os
import pathlib
import re
import runpy
import signal
import subprocess
import sys
import time

LONGEST_IMPORT = 180  # seconds, beside all the others


@dataclasses.dataclass
class Program:
    """A script with its arguments, and the modules that it imports before it starts CUDA."""

    command: list[str]
    modules: str = "torch"


class Run:
    """A program under a profiler's command, or under none. Its output goes to `stem`.log."""

    def __init__(self, stem: pathlib.Path, profiler: list[str], program: Program) -> None:
        self.log, self.ready = stem.with_suffix(".log"), stem.with_suffix(".ready")
        self.ready.unlink(missing_ok=True)
        self.ready_by = time.monotonic() + LONGEST_IMPORT
        self.seconds, self.is_cut_off = float("nan"), False
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*profiler, sys.executable, __file__, str(self.ready), program.modules, *program.command],
                stdout=log, stderr=log, stdin=subprocess.DEVNULL, start_new_session=True)

    def wait_at_gate(self) -> None:
        """Returns when the program has imported its modules, or has failed to."""
        while not self.ready.exists() and self.process.poll() is None:
            time.sleep(0.05)
            if time.monotonic() > self.ready_by:
                self.kill()

    def release(self) -> int:
        """Opens the gate, and gives the program's own process id."""
        self.wait_at_gate()
        if self.process.poll() is not None:
            raise ChildProcessError(f"it ended before the gate: {self.log.read_text()[-500:]}")
        pid = int(self.ready.read_text())
        self.seconds = -time.perf_counter()
        self.ready.with_suffix(".gate").write_text("")
        return pid

    def finish(self, limit: float) -> "Run":
        """Lets it run, for `limit` seconds at most."""
        self.release()
        while self.process.poll() is None and not self.is_cut_off:
            time.sleep(0.005)
            self.is_cut_off = self.seconds + time.perf_counter() > limit
        self.seconds += time.perf_counter()
        self.kill()
        return self

    def kill(self) -> None:
        """Ends the program and its profiler, as `kill -9` does."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            with contextlib.suppress(OSError):  # a profiler may have put it in another group
                os.kill(int(self.ready.read_text()), signal.SIGKILL)
        self.process.wait()

    def loop_seconds(self) -> float:
        """What the program printed as the time of its loop."""
        found = re.search(r"^loop ([\d.]+) s", self.log.read_text(), re.MULTILINE)
        return float(found[1]) if found else float("nan")


def run_after_gate(ready: str, modules: str, *command: str) -> None:
    """The program's side."""
    gate = pathlib.Path(ready).with_suffix(".gate")
    gate.unlink(missing_ok=True)
    os.mkfifo(gate)
    for module in modules.split():
        importlib.import_module(module)
    if any("/dev/nvidia" in os.path.realpath(f"/proc/self/fd/{file}") for file in os.listdir("/proc/self/fd")):
        print("CUDA started before the gate", flush=True)
    pathlib.Path(ready + "~").write_text(str(os.getpid()))
    os.rename(ready + "~", ready)
    gate.read_text()
    gate.unlink()
    sys.argv = list(command)
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    run_after_gate(*sys.argv[1:])
