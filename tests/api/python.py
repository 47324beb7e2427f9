#!/usr/bin/env python3
"""The Python package, from a build tree or from a wheel. `roofline` on the PATH is its command."""

import concurrent.futures
import contextlib
import datetime
import gc
import importlib.util
import json
import os
import pickle
import signal
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

SCRATCH = tempfile.TemporaryDirectory()
os.environ["XDG_DATA_HOME"] = os.environ["XDG_CACHE_HOME"] = SCRATCH.name

import roofline  # noqa: E402

FFT = "fft length=4096 batch=4096"
MATMUL = {"steps": [{"matmul": {"m": 4096, "n": 4096, "k": 4096}}]}


def command(line):
    return subprocess.run(["roofline", *line.split()], capture_output=True, text=True, env={**os.environ, "COLUMNS": ""})


def needs(module):
    return unittest.skipUnless(importlib.util.find_spec(module), f"needs {module}")


def setUpModule():
    os.chdir(SCRATCH.name)
    warnings.simplefilter("error", roofline.RooflineWarning)


def tearDownModule():
    SCRATCH.cleanup()


class Answers(unittest.TestCase):
    def test_they_are_the_commands(self):
        for line, answer in {
            f"analyze {FFT} -d h100 -m 1ms": roofline.analyze(FFT, device="h100", measured=0.001),
            "compare matmul m=4096 n=4096 k=4096 -d a100 -d h100": roofline.compare(MATMUL, devices=["a100", "h100"]),
            "analyze resnet-18 batch=8 -d t4 --vary precision=fp16,int8":
                roofline.analyze("resnet-18", "t4", batch=8, vary={"precision": ("fp16", "int8")}),
            "analyze fft length=64 -d t4 --vary batch=1..3 -m [1ms,2ms],-,9GB/s":
                roofline.analyze("fft length=64", "t4", vary={"batch": range(1, 4)}, measured=[[1e-3, "2ms"], None, "9GB/s"]),
            f"rank {FFT} -d jetson --need 30/s --watts 15": roofline.rank(FFT, "jetson", need="30/s", watts=15),
            "devices h100": roofline.devices("h100"),
        }.items():
            with self.subTest(line):
                self.assertEqual(answer.to_dict(), json.loads(command(line + " -f json").stdout))
                self.assertEqual(f"{answer}\n", command(line).stdout)

    def test_attributes(self):
        answer = roofline.analyze(FFT, device="h100")
        self.assertEqual((answer.bound, answer.bytes, answer.fits), ("dram", 16 * 4096**2, True))
        self.assertEqual(answer.seconds, answer.results[0].steps[0].seconds)
        self.assertIsNone(answer.verdict)
        self.assertIn("energy", dir(answer))
        self.assertFalse(hasattr(answer, "secnods"))
        comparison = roofline.compare(MATMUL, devices=["a100", "h100"])
        self.assertAlmostEqual(comparison.ratio, comparison.seconds[0] / comparison.seconds[1])
        self.assertEqual(roofline.devices("h100").figures["units"].value, 132)

    def test_they_serve_as_collections(self):
        answer = roofline.analyze(FFT, device="h100")
        self.assertEqual(answer["seconds"], answer.seconds)
        self.assertEqual([item in answer for item in (answer[0], "seconds", "results", "verdict")], [True] * 3 + [False])
        figures = roofline.devices("h100").figures
        self.assertEqual(dict(figures)["units"].value, 132)
        self.assertEqual(len(figures), len(figures.to_dict()))
        self.assertIn("memory.bandwidth", repr(figures))

    def test_several_rows_have_no_one_time(self):
        answer = roofline.analyze([FFT, MATMUL], devices=roofline.devices(["t4", "h100"]))
        self.assertEqual([row.device for row in answer], ["t4", "h100-sxm"] * 2)
        self.assertEqual(answer[1:][0], answer[1])
        with self.assertRaisesRegex(AttributeError, "4 rows"):
            answer.seconds

    def test_a_large_answer(self):
        answer = roofline.analyze([f"fft length=64 batch={batch}" for batch in range(1, 1501)], "t4")
        rows = answer.to_dict()["results"]
        self.assertEqual(len(answer), 1500)
        self.assertEqual([row.to_dict() for row in answer.results], rows)
        self.assertEqual([row.to_dict() for row in answer[-2::-500]], rows[-2::-500])
        self.assertEqual(pickle.loads(pickle.dumps(answer))[-1], answer[1499])
        self.assertRaises(IndexError, answer.__getitem__, 1500)

    def test_pickling_keeps_the_fields(self):
        answer = roofline.analyze(FFT, device="h100")
        self.assertEqual(pickle.loads(pickle.dumps(answer)).seconds, answer.seconds)

    def test_a_notebook_gets_text_as_text(self):
        html = roofline.analyze(FFT, device={"name": "<b>card</b>", "extends": "t4"})._repr_html_()
        self.assertIn("<table", html)
        self.assertNotIn("<b>card", html)

    @needs("pandas")
    def test_data_frames(self):
        answer = roofline.analyze(FFT, devices=["t4", "h100"], measured=[None, 1e-4])
        frame = answer.to_pandas()
        self.assertEqual(list(frame["seconds"]), [row.seconds for row in answer])
        self.assertEqual(list(frame["measured"].isna()), [True, False])
        self.assertEqual(roofline.analyze(FFT, devices=["t4", "h100"], measured=frame["measured"]), answer)
        self.assertIn("energy.watts", frame)
        self.assertNotIn("steps", frame)

    @needs("pandas")
    def test_a_column_that_few_rows_have(self):
        measured = [1e-3 if row == 700 else None for row in range(1500)]
        frame = roofline.analyze([f"fft length=64 batch={row + 1}" for row in range(1500)], "t4", measured=measured).to_pandas()
        self.assertEqual(frame["measured"].dropna().to_dict(), {700: 1e-3})
        self.assertEqual(list(frame["bytes"][-2:] / frame["bytes"][0]), [1499, 1500])


class Inputs(unittest.TestCase):
    def test_every_form_gives_the_same(self):
        expected = roofline.analyze("matmul m=4096 n=4096 k=4096", device="t4").seconds
        for name in "fft", "my matmul.yaml":
            Path(name).write_text(json.dumps(MATMUL))
        Path("card.yaml").write_text("extends: t4\n")
        for workload in MATMUL, Path("fft"), "my matmul.yaml", "steps:\n- matmul: {m: 4096, n: 4096, k: 4096}\n":
            for device in Path("card.yaml"), {"extends": "t4", "name": "caf\u00e9 \U0001f600"}, roofline.devices("t4"):
                self.assertEqual(roofline.analyze(workload, device).seconds, expected)
        self.assertEqual(roofline.analyze("matmul m=4096", "t4", n=4096, k=4096.0).seconds, expected)
        Path("fft").unlink()

    def test_a_device_from_a_dictionary_stays_that_device(self):
        given = [{"extends": "t4", "name": "h100"}, "l4,ecc=off", "extends: k40\n"]
        found = roofline.devices(given)
        for devices in found, list(found), pickle.loads(pickle.dumps(found)):
            self.assertEqual(roofline.analyze(FFT, devices), roofline.analyze(FFT, given))

    def test_no_devices_are_not_all_devices(self):
        self.assertRaisesRegex(roofline.UsageError, "empty", roofline.rank, FFT, [])
        self.assertRaisesRegex(roofline.UsageError, "empty", roofline.devices, iter(()))

    def test_a_generator_of_networks(self):
        def network():
            made = roofline.Network("small")
            made.path = made.path.with_suffix(".yaml")
            made.path.write_text(json.dumps(MATMUL))
            made.settings = []
            return made

        self.assertEqual(len(roofline.analyze((network() for _ in range(3)), "t4")), 3)

    @needs("numpy")
    def test_numpy(self):
        import numpy

        side = numpy.int64(4096)
        answer = roofline.analyze({"steps": [{"matmul": {"m": side, "n": numpy.float32(4096)}}]}, numpy.array(["t4"]),
                                  k=side, measured=numpy.float64(0.05))
        self.assertEqual((answer.seconds, answer.measured), (roofline.analyze(MATMUL, "t4").seconds, 0.05))
        sweep = roofline.analyze("fft length=64", "t4", vary={"batch": 2 ** numpy.arange(3)})
        self.assertEqual([row.value for row in sweep], [1, 2, 4])

    @needs("pandas")
    def test_durations_as_measured_times(self):
        import pandas

        column = pandas.Series([1_500_250, None], dtype="timedelta64[ns]")
        for measured in column, column.to_numpy(), pandas.Series([0.00150025, None], dtype="Float64"):
            answer = roofline.analyze(FFT, ["t4", "l4"], measured=measured)
            self.assertEqual([row.measured for row in answer], [0.00150025, None])

    def test_what_is_no_time_is_refused(self):
        self.assertEqual(roofline.analyze(FFT, "t4", measured=datetime.timedelta(milliseconds=3)).measured, 0.003)
        for measured in True, {"t4": 0.003}:
            self.assertRaisesRegex(TypeError, "'measured' takes", roofline.analyze, FFT, "t4", measured=measured)

    def test_errors_have_the_commands_message(self):
        with self.assertRaises(roofline.InputError) as raised:
            roofline.analyze("fft lenth=4096", device="h100")
        self.assertEqual(f"roofline: {raised.exception}\n", command("analyze fft lenth=4096 -d h100").stderr)
        self.assertRaises(roofline.UsageError, roofline.compare, FFT, "h100")
        self.assertRaises(roofline.InputError, roofline.analyze, FFT, "t4\0x")
        self.assertRaises(TypeError, roofline.analyze, 5, "h100")
        self.assertRaises(TypeError, roofline.analyze, {"steps": object()}, "h100")

    def test_warnings_point_at_the_caller(self):
        with self.assertWarnsRegex(roofline.RooflineWarning, "names no device") as warned:
            roofline.analyze({**MATMUL, "measured": "1s"}, devices=["t4", "h100"])
        self.assertEqual(warned.filename, __file__)
        with self.assertWarnsRegex(roofline.RooflineWarning, "fit"):
            self.assertFalse(roofline.analyze("llama-3-70b", device="t4").fits)

    def test_one_misfit_among_many_is_warned_of(self):
        for count in 65, 1500:
            with self.subTest(count), self.assertWarnsRegex(roofline.RooflineWarning, "does not fit on"):
                answer = roofline.analyze(["triad elements=1e6"] * count + ["triad elements=1e11"], "t4")
            self.assertEqual((answer[0].fits, answer[-1].fits), (True, False))
            self.assertEqual(answer.warnings, answer.to_dict()["warnings"])

    def test_reload_reads_the_users_devices_again(self):
        file = Path("roofline/devices/mine.yaml")
        file.parent.mkdir(parents=True)
        answers = []
        for parent in "t4", "h100":
            file.write_text(f"extends: {parent}\n")
            roofline.reload()
            answers.append(roofline.devices("mine"))
        gc.collect()
        self.assertEqual([answer.architecture for answer in answers], ["turing", "hopper"])
        self.assertIn("mine", str(answers[0]))


class Work(unittest.TestCase):
    def test_eight_threads(self):
        def ask(size):
            return roofline.compare(f"fft length={size} batch=100", ["gtx 680", "tk1"]).to_dict()

        roofline.reload()
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            together = list(pool.map(ask, range(1000, 1032)))
        self.assertEqual(together, list(map(ask, range(1000, 1032))))

    def test_a_signal_stops_a_probe(self):
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with self.assertRaises(KeyboardInterrupt):
            roofline.probe("cpu", sustained=True, output="stopped.yaml")
        self.assertFalse(Path("stopped.yaml").exists())

    def test_probe_and_run(self):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of a busy machine
            cpu = roofline.probe("cpu", quick=True)
            self.assertEqual(cpu.figures["fp32"].origin, "measured")
            answer = roofline.run(["fft length=256", "triad elements=1000 timing=first"], cpu, output=Path("ran.yaml"))
        self.assertTrue(answer.complete)
        self.assertTrue(all(row.measured > 0 for row in answer))
        self.assertEqual(len(roofline.analyze(Path("ran.yaml"))), 2)

    def test_charts(self):
        chart = roofline.plot(FFT, ["t4", "h100"], title="a title", x_range=(0.1, None))
        self.assertIn("a title", chart._repr_svg_())
        self.assertIn("H100", str(chart))
        self.assertEqual(pickle.loads(pickle.dumps(chart)).to_svg(), chart.to_svg())
        roofline.plot(FFT, "t4", output=Path("chart.pdf"))
        self.assertEqual(Path("chart.pdf").read_bytes()[:4], b"%PDF")
        self.assertRaises(roofline.RooflineError, roofline.plot, FFT, "t4", x_range=(10, 1))

    @needs("torch")
    def test_from_torch(self):
        import torch

        module = torch.nn.Sequential(torch.nn.Linear(512, 1024), torch.nn.Dropout(), torch.nn.Linear(1024, 64))
        module[0].eval()
        with contextlib.redirect_stderr(None):
            network = roofline.from_torch(module, torch.zeros(4, 512))
        self.assertEqual([part.training for part in module], [False, True, True])
        flops = 2 * (512 * 1024 + 1024 * 64)
        answer = roofline.analyze(network, "t4")
        self.assertEqual((answer.workload, answer.flops), ("Sequential", 4 * flops))
        self.assertEqual(roofline.analyze(network, "t4", batch=32).flops, 32 * flops)
        path = network.path
        del network
        self.assertFalse(path.exists())


if __name__ == "__main__":
    unittest.main()
