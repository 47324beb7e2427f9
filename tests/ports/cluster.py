"""scripts/run on a login node, in a copy of the scripts, with stand-ins for the node's tools."""
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
MESON = """[ "$1" = --version ] && echo 1.4.0 && exit
mkdir build && : > build/build.ninja && echo '#!/bin/sh' > build/roofline && chmod +x build/roofline"""


class Cluster(unittest.TestCase):
    def setUp(self):
        self.node = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.node)
        for folder in ["bin", "modules", "scripts"]:
            (self.node / folder).mkdir()
        for script in ["needs", "run", "setup"]:
            shutil.copy(SCRIPTS / script, self.node / "scripts")
        for tool in ["bash", "chmod", "dirname", "env", "grep", "mkdir", "readlink"]:
            (self.node / "bin" / tool).symlink_to(shutil.which(tool))
        self.install("meson", MESON)
        for tool in ["cc", "ninja", "pkg-config"]:
            self.install(tool)

    def install(self, tool, script=""):
        (self.node / "bin" / tool).write_text(f"#!/bin/sh\n{script}\n")
        (self.node / "bin" / tool).chmod(0o755)

    def remove(self, tool):
        (self.node / "bin" / tool).unlink()

    def offer(self, *modules):
        for module in modules:
            (self.node / "modules" / module).touch()

    def said(self, script="run", status=0, **variables):
        environment = {"PATH": self.node / "bin", "MODULEPATH": self.node / "modules", **variables}
        done = subprocess.run([self.node / "scripts" / script], env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def test_tools_that_are_too_old(self):
        self.install("cc", "exit 1")
        self.install("meson", "echo 0.58.2")
        self.offer("GCC", "Meson.lua")
        said = self.said(status=1)
        self.assertIn("without: a C17 compiler, meson >= 0.61\n", said)
        self.assertIn("module load GCC Meson\n", said)

    def test_a_gcc_without_cc(self):
        self.remove("cc")
        self.install("gcc")
        self.assertIn("Building", self.said())

    def test_no_library_is_blamed_without_pkg_config(self):
        self.remove("pkg-config")
        self.assertIn("without: pkg-config (", self.said(status=1))

    def test_modules_with_versions_in_their_names(self):
        self.remove("ninja")
        self.offer("ninja-1.11.1-gcc-12.2.0-abcdefg.lua")
        self.assertIn("module load ninja-1.11.1-gcc-12.2.0-abcdefg\n", self.said(status=1))

    def test_a_later_shell_without_the_modules(self):
        self.said()
        self.remove("ninja")
        self.offer("Ninja")
        self.assertIn("module load Ninja\n", self.said(status=1))

    def test_apt_is_asked_only_until_a_build_works(self):
        self.install("dpkg-query")
        for tool in ["apt-get", "sudo"]:
            self.install(tool, "echo refused >&2; exit 1")
        self.install("ninja", "exit 1")
        self.assertIn("refused", self.said(status=1))
        self.install("ninja")
        self.assertIn("refused", self.said())
        self.assertEqual(self.said(), "")
        self.assertIn("refused", self.said("setup"))

    def test_jobs(self):
        self.install("ninja", 'echo "$@" > arguments')
        self.said(JOBS="3")
        self.assertEqual((self.node / "arguments").read_text(), "-C build -j 3\n")


unittest.main()
