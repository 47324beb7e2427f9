#!/usr/bin/python3
"""run.py MODULE HAZARDS SEQUENCES: runs those programs with the CPU module and without, and reads the module's lines."""

import collections
import os
import re
import socket
import subprocess
import sys
import threading
import unittest

MODULE, HAZARDS, SEQUENCES = (os.path.abspath(path) for path in sys.argv[1:4])
MARKER = bytes.fromhex("0f1f80") + b"ROOF"
AWAITING_GPU, CHANGING_CODE, NOT_COUNTING = 5, 6, 8


class Run:
    """A program's output under the module, and what the module said."""

    def __init__(self, *command, caches="49152 12 1048576 16 16777216", **settings):
        name = f"roofline-test-{os.getpid()}-{id(self)}-"
        self.lines = collections.defaultdict(list)
        self.markers = self.markers_in_windows = 0
        environment = {
            "LD_PRELOAD": MODULE,
            "ROOFLINE_PROFILE_SOCKET": name,
            "ROOFLINE_PROFILE_CACHES": caches,
            "ROOFLINE_CPU_LAUNCHER": str(os.getpid()),
            **{"ROOFLINE_CPU_" + key: value for key, value in settings.items()},
        }
        with socket.socket(socket.AF_UNIX) as server:
            server.bind("\0" + name + "cpu")
            server.listen(64)
            texts = []
            listener = threading.Thread(target=self.listen, args=(server, texts))
            listener.start()
            try:
                self.result = subprocess.run(
                    command, env=os.environ | environment, capture_output=True, text=True, timeout=300
                )
            finally:
                with socket.socket(socket.AF_UNIX) as last:
                    last.connect(server.getsockname())
                listener.join()
        for text in texts:
            self.read(text)
        self.expected = sum(map(int, re.findall(r"^markers (\d+)", self.result.stdout, re.MULTILINE)))

    @staticmethod
    def listen(server, texts):
        """Reads each connection to its end, until one comes from this process."""
        readers = []
        while True:
            connection, _ = server.accept()
            peer = int.from_bytes(connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)[:4], sys.byteorder)
            file = connection.makefile()
            connection.close()

            def read(file=file):
                with file:
                    texts.append(file.read())

            readers.append(threading.Thread(target=read))
            readers[-1].start()
            if peer == os.getpid():
                break
        for reader in readers:
            reader.join()

    def read(self, text):
        codes = {}
        for word, *rest in map(str.split, text.splitlines()):
            self.lines[word].append([int(field) if field.isdigit() else field for field in rest])
            if word == "code":
                codes[rest[0]] = bytes.fromhex(rest[2])
            elif word == "ran":
                count = codes[rest[1]][: int(rest[2])].count(MARKER) * int(rest[3])
                self.markers += count
                self.markers_in_windows += count * int(rest[5])

    def time(self, state):
        return sum(line[2] for line in self.lines["time"] if line[3] == state)


class Module(unittest.TestCase):
    def hazard(self, name, least=0.999, **settings):
        """The output must be the native one, and that share of the markers must be counted."""
        native = subprocess.run([HAZARDS, name], capture_output=True, text=True, check=True)
        self.assertNotIn("NO", native.stdout)
        run = Run(HAZARDS, name, **settings)
        self.assertEqual((run.result.returncode, run.result.stdout, run.result.stderr), (0, native.stdout, ""))
        self.assertGreaterEqual(run.markers, least * run.expected)
        self.assertLessEqual(run.markers, run.expected)
        return run

    def test_counts_all(self):
        for name in (
            "plain threads cancellation exceptions long_jumps fibres own_profiler write_barrier interruptions "
            "raw_handler blocked_signals execs libraries generated_code"
        ).split():
            with self.subTest(name):
                self.hazard(name, UNLIMITED="1")

    def test_comes_back_from_native_code(self):
        for name in "traps stack_overflow forks spawns closed_descriptors".split():
            with self.subTest(name):
                self.hazard(name, least=0.3)

    def test_marks_writable_code(self):
        self.assertGreater(self.hazard("writable_code", least=0).time(CHANGING_CODE), 0)

    def test_stops(self):
        for name, word in ("sandbox", "untimed"), ("tiny_signal_stack", "untimed"), ("gpu", "gpu"):
            with self.subTest(name):
                run = self.hazard(name, least=0)
                self.assertLessEqual(run.markers, run.expected / 2)
                self.assertTrue(run.lines[word])

    def test_stops_in_a_crowd_of_threads(self):
        self.assertTrue(self.hazard("crowd", TIMES_ONLY="1").lines["untimed"])

    def test_leaves_limited_memory_to_the_program(self):
        for name in "limited_data", "limited_addresses":
            with self.subTest(name):
                self.assertTrue(self.hazard(name).lines["uncounted"])

    def test_cuts_each_lap_of_a_long_loop_at_the_same_places(self):
        codes = self.hazard("long_loop", caches="", UNLIMITED="1").lines["code"]  # a window starts anywhere
        self.assertIn(len({address for _, address, code in codes if 20 * "4d01c1" in str(code)}), range(3, 100))

    def test_counts_beside_a_gpu_on_request(self):
        self.assertFalse(self.hazard("gpu", WITH_GPU="1").lines["gpu"])

    def test_waits_for_arithmetic_once_a_gpu_library_is_loaded(self):
        run = self.hazard("gpu_library", least=0.49)
        self.assertLessEqual(run.markers, run.expected / 2)
        self.assertGreater(run.time(AWAITING_GPU), 0)

    def test_leaves_brief_arithmetic_alone_where_there_is_a_gpu(self):
        run = self.hazard("gpu_library_briefly", least=0, HAS_GPU="1")
        self.assertEqual(run.markers, 0)

    def test_leaves_the_start_of_python_alone_where_there_is_a_gpu(self):
        def pieces(**settings):
            return len(Run(sys.executable, "-I", "-S", "-c", "pass", **settings).lines["code"])

        # A stray sample of arithmetic may start the counting.
        self.assertIn(0, (pieces(HAS_GPU="1") for _ in range(10)))
        self.assertGreater(pieces(HAS_GPU="1", WITH_GPU="1"), 0)

    def test_times_only(self):
        for name in "own_profiler", "interruptions":
            run = self.hazard(name, least=0, TIMES_ONLY="1")
            self.assertEqual(run.markers, 0)
            self.assertGreater(run.time(NOT_COUNTING), 0)

    def test_repeats(self):
        run = self.hazard("repeats")
        self.assertAlmostEqual(sum(line[3] for line in run.lines["repeats"]) / (3000 * 777_000), 1, delta=0.005)
        self.assertTrue(any(span[2] > 1_000_000 for span in run.lines["span"]))

    def test_masks(self):
        with open("/proc/cpuinfo") as file:
            if "avx512f" not in file.read():
                self.skipTest("no AVX-512")
        totals = collections.Counter()
        for _, address, executions, lanes, _ in self.hazard("masks").lines["lanes"]:
            totals[address, "executions"] += executions
            totals[address, "lanes"] += lanes
        (_, lanes), (_, executions) = totals.most_common(2)
        self.assertAlmostEqual(executions, 1_000_000, delta=10)
        self.assertAlmostEqual(lanes, 3_000_000, delta=30)

    def test_random_sequences(self):
        run = Run(SEQUENCES, "0", os.environ.get("SEQUENCES", "1000"), UNLIMITED="1")
        self.assertEqual(run.result.returncode, 0, run.result.stdout)
        self.assertAlmostEqual(run.markers / run.expected, 0.9, delta=0.1)
        self.assertGreater(run.markers_in_windows, 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[4:])
