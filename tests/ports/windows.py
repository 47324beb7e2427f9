"""The Windows zip as its users run it, under Wine; scripts/check-windows prepares that.

    windows.py ROOFLINE.EXE GNUPLOT.EXE [TEST...]
"""
import fcntl
import json
import os
import pty
import re
import shutil
import struct
import subprocess
import sys
import termios
import unittest
from pathlib import Path

PROGRAM, GNUPLOT = sys.argv[1:3]
DRIVE = Path(os.environ["WINEPREFIX"]) / "drive_c"
HERE, WINDOWS_HERE = DRIVE / "Données 数据", "C:\\Données 数据"
SAMPLES = Path(__file__).resolve().parent.parent / "import/samples"
REGISTERED = r"HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\gnuplot.exe"
TEXT_CHART = ["plot", "-d", "k620"]


def run(*words, status=0, variables=None, **options):
    environment = {**os.environ, "XDG_DATA_HOME": WINDOWS_HERE + "\\home", **(variables or {})}
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(["wine", PROGRAM, *words], cwd=HERE, env=environment, stderr=subprocess.PIPE, **options)
    assert done.returncode == status, f"{words} exited with {done.returncode}: {done.stderr.decode()}"
    return (done.stderr if status else done.stdout or b"").decode()


def in_a_batch_file(words):
    """For redirections, which only Windows' own shell makes as Windows does. Returns the exit status."""
    write("job.bat", f'@"%PROGRAM%" {words}\n@exit /b %errorlevel%\n')
    environment = {**os.environ, "PROGRAM": "Z:" + PROGRAM.replace("/", "\\")}
    return subprocess.run(["wine", "cmd", "/c", "job.bat"], cwd=HERE, env=environment, capture_output=True).returncode


def on_a_console(*words):
    screen, console = pty.openpty()
    fcntl.ioctl(console, termios.TIOCSWINSZ, struct.pack("4H", 200, 100, 0, 0))
    shown, environment = b"", {**os.environ, "TERM": "dumb"}  # Wine's console takes no escape sequences
    with subprocess.Popen(["wine", PROGRAM, *words], cwd=HERE, env=environment, stdin=console, stdout=console, stderr=console):
        os.close(console)
        try:
            while part := os.read(screen, 4096):
                shown += part
        except OSError:  # its other end has closed
            os.close(screen)
    return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", " ", shown.decode())


def ask(*words, **options):
    return json.loads(run(*words, "--format", "json", **options))


def write(name, text):
    (HERE / name).parent.mkdir(parents=True, exist_ok=True)
    (HERE / name).write_bytes(text.replace("\n", "\r\n").encode())


def seconds(*words):
    return ask("analyze", *words)["results"][0]["seconds"]


class Windows(unittest.TestCase):
    def setUp(self):
        shutil.rmtree(HERE, ignore_errors=True)
        HERE.mkdir()

    def install_gnuplot(self, folder):
        (DRIVE / folder).mkdir(parents=True, exist_ok=True)
        self.addCleanup(os.remove, shutil.copy(GNUPLOT, DRIVE / folder / "gnuplot.exe"))

    def test_probe_of_the_cpu(self):
        run("probe", "cpu", "--quick")
        (saved,) = (HERE / "home/roofline/profiles").iterdir()
        text = saved.read_text()
        self.assertIn(re.search(r"model name\s*: (.*\S)", Path("/proc/cpuinfo").read_text())[1], text)
        for key in ["fp32", "fp64", "dram.read", "l1.size"]:
            self.assertRegex(text, f"(?m)^ *{key}: ")
        self.assertGreater(seconds("copy", "elements=1e6", "-d", "cpu"), 0)

    def test_run_checks_its_results(self):
        steps = [
            "triad: {elements: 1000, precision: int64}", "fft: {length: 96, batch: 4}", "gather: {elements: 999, table: 5000}",
            "histogram: {elements: 999, bins: 16}",
        ]
        write("steps.yaml", f"steps: [{', '.join(steps)}]\n")
        write("first.yaml", "timing: first\nsteps: [copy: {elements: 1000}]\n")
        self.assertIn("measured", run("run", "steps.yaml", "first.yaml", "-d", "cpu"))

    def test_opencl(self):
        """Wine hands the calls to this machine's OpenCL."""
        self.assertIn("measured", run("run", "fft", "length=96", "batch=4", "-d", "opencl:0"))

    def test_paths(self):
        write("gerät/eltern.yaml", "extends: k620\n")
        write("gerät/kind.yaml", "extends: .\\eltern.yaml\n")
        write("weit.yaml", f"extends: {WINDOWS_HERE}\\gerät\\eltern.yaml\n")
        write("sub/работа", "\ufeffsteps:\n  - copy: {elements: 1e6}\n")
        expected = seconds("copy", "elements=1e6", "-d", "k620")
        for device in ["gerät\\kind.yaml", "gerät/kind.yaml", "weit.yaml", WINDOWS_HERE + "\\gerät\\kind.yaml,units=3"]:
            self.assertEqual(seconds(WINDOWS_HERE + "\\sub\\работа", "-d", device), expected)
        self.assertIn("cannot read sub\\absent", run("analyze", "sub\\absent", "-d", "k620", status=1))

    def test_import(self):
        shutil.copy(SAMPLES / "devicequery-two.txt", HERE / "карты.txt")
        self.assertGreater(seconds("copy", "elements=1e6", "-d", WINDOWS_HERE + "\\карты.txt:1"), 0)
        run("import", "карты.txt:0", "-o", WINDOWS_HERE + "\\карта.yaml")
        self.assertGreater(seconds("copy", "elements=1e6", "-d", "карта.yaml"), 0)
        # PowerShell's > writes UTF-16, and in text mode a byte 26 would end the input.
        text = (SAMPLES / "devicequery-old.txt").read_text()
        self.assertEqual(run("import", "-", input=("К\n" + text).encode("utf-16")), run("import", "-", input=text.encode()))

    def test_inputs_are_never_overwritten(self):
        shutil.copy(SAMPLES / "devicequery-old.txt", HERE / "card.txt")
        self.assertIn("would overwrite", run("import", "card.txt", "-o", WINDOWS_HERE + "\\CARD.TXT", status=2))
        self.assertEqual(in_a_batch_file("import - -o card.txt < card.txt"), 2)
        self.assertEqual((HERE / "card.txt").read_bytes(), (SAMPLES / "devicequery-old.txt").read_bytes())

    def test_streams(self):
        shutil.copy(SAMPLES / "devicequery-old.txt", HERE / "card.txt")
        run("import", "card.txt", "-o", "NUL")
        self.assertEqual(os.listdir(HERE), ["card.txt"])
        write("log", "earlier\n")
        self.assertEqual(in_a_batch_file("import card.txt -o log >> log"), 0)
        self.assertEqual((HERE / "log").read_bytes().decode(), "earlier\r\n" + run("import", "card.txt", "-o", "-"))

    def test_a_charts_script(self):
        (HERE / "图").mkdir()
        self.assertIn("run its installer", run("plot", "image-add", "-d", "k600", "-d", "k620", "-o", "图\\表.svg", status=1))
        subprocess.run(["gnuplot", "表.svg.gp"], cwd=HERE / "图", check=True)
        self.assertIn("Quadro K620", (HERE / "图/表.svg").read_text())

    def test_k600_against_k620(self):
        self.assertIn("should take about the same time", run("compare", "image-add", "side=4096", "-d", "k600", "-d", "k620"))

    def test_finding_gnuplot(self):
        shutil.copy(GNUPLOT, HERE)  # not the working directory's
        self.assertIn("run its installer", run(*TEXT_CHART, status=1))
        self.install_gnuplot("Program Files/gnuplot/bin")
        self.assertIn("Program Files\\gnuplot\\bin\\gnuplot.exe\n# A chart by roofline", run(*TEXT_CHART))
        self.install_gnuplot("chosen place")
        quietly = {"stdout": subprocess.DEVNULL, "check": True}
        subprocess.run(["wine", "reg", "add", REGISTERED, "/f", "/ve", "/d", r"C:\chosen place\gnuplot.exe"], **quietly)
        self.addCleanup(subprocess.run, ["wine", "reg", "delete", REGISTERED, "/f"], **quietly)
        self.assertIn("chosen place", run(*TEXT_CHART))
        self.install_gnuplot("on-path")
        self.assertIn("on-path", run(*TEXT_CHART, variables={"WINEPATH": "C:\\on-path"}))
        self.assertEqual(list(DRIVE.glob("users/*/**/Temp/roofline-??????")), [])

    def test_the_console(self):
        write("named.yaml", "extends: k620\nname: Gerät Жук\n")
        self.assertIn("Gerät Жук", on_a_console("analyze", "copy", "elements=1e6", "-d", "named.yaml"))
        self.assertIn("нет.yaml", on_a_console("analyze", "нет.yaml", "-d", "k620"))

    def test_profile_names_what_to_use(self):
        self.assertIn("roofline import", run("profile", "--", "app.exe", status=1))


unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
