"""What pip calls to build the wheel: meson-python, with CUDA before it and the bundling of libraries after it.

`pip install --config-settings cuda=CHOICE .` says what the CUDA modules are built against:

    toolkit    the installed one; the default where there is one
    13, 12     NVIDIA's wheels of that version; the default where there is a driver but no toolkit
    none       nothing; the default elsewhere
"""

from __future__ import annotations

import ctypes
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Optional

import mesonpy

HERE = Path(__file__).resolve().parent
Settings = Optional[dict[str, Any]]

# The extras of pyproject.toml, and the wheels with the headers that theirs include.
CUDA_WHEELS = {
    "13": [f"nvidia-cuda-{part}==13.0.*" for part in ("runtime", "nvrtc", "cupti", "crt", "cccl")] + ["nvidia-nvtx==13.0.*"],
    "12": [f"nvidia-cuda-{part}-cu12==12.6.*" for part in ("runtime", "nvrtc", "cupti", "nvcc", "cccl")] + ["nvidia-nvtx-cu12==12.6.*"],
}


def has_toolkit() -> bool:
    finder = HERE.parent.parent / "src/backend/cuda/find-toolkit"
    root = subprocess.check_output([str(finder), shutil.which("nvcc") or ""], text=True).strip()
    return Path(root, "include/nvrtc.h").exists()


def drivers_cuda() -> int:
    """The newest major version of CUDA that the driver runs; 0 without a driver."""
    version = ctypes.c_int()
    try:
        ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version))
    except OSError:
        return 0
    return version.value // 1000


def choose_cuda(settings: Settings) -> str:
    choice = (settings or {}).get("cuda")
    if choice is None:
        if has_toolkit():
            return "toolkit"
        return next((version for version in CUDA_WHEELS if int(version) <= drivers_cuda()), "none")
    if choice not in ("toolkit", *CUDA_WHEELS, "none"):
        raise SystemExit(f"roofline: cuda={choice} is not one of toolkit, {', '.join(CUDA_WHEELS)} and none")
    if choice == "toolkit" and not has_toolkit():
        raise SystemExit("roofline: found no CUDA toolkit; set CUDA_PATH to its folder")
    return str(choice)


def for_meson(settings: Settings) -> dict[str, Any]:
    return {key: value for key, value in (settings or {}).items() if key != "cuda"}


def link_nvidias_wheels(toolkit: Path) -> None:
    """Gathers their files in the layout of a toolkit."""
    for folder in "include", "lib":
        (toolkit / folder).mkdir(parents=True)
        for file in (file for entry in sys.path for file in Path(entry).glob(f"nvidia/*/{folder}/*")):
            for name in file.name, re.sub(r"\.so\.\d+$", ".so", file.name):
                if not (toolkit / folder / name).exists():
                    (toolkit / folder / name).symlink_to(file)
    if not (toolkit / "include/cuda.h").exists():
        raise SystemExit("roofline: NVIDIA's wheels are not installed; let pip build in isolation, as it does by default")


def make_driver_stub(toolkit: Path) -> None:
    """The wheels have no libcuda to link against, so this one has an empty function for each in cuda.h."""
    compiler = os.environ.get("CC", "cc").split()
    header = subprocess.check_output([*compiler, "-E", str(toolkit / "include/cuda.h")], text=True)
    source = "".join(f"void {name}(void) {{}}\n" for name in sorted(set(re.findall(r"CUresult\s+(cu\w+)\s*\(", header))))
    (toolkit / "lib/stubs").mkdir()
    subprocess.run([*compiler, "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", "-o", str(toolkit / "lib/stubs/libcuda.so"),
                    "-xc", "-"], input=source, text=True, check=True)


def replace_toolkit(choice: str, scratch: Path, settings: dict[str, Any]) -> None:
    """Has the build see NVIDIA's wheels, or nothing, in place of any toolkit."""
    toolkit = scratch / "cuda"
    if choice in CUDA_WHEELS:
        link_nvidias_wheels(toolkit)
        make_driver_stub(toolkit)
    os.environ["CUDA_PATH"] = str(toolkit)
    (scratch / "no-nvcc.ini").write_text("[binaries]\nnvcc = 'false'\n")
    given = settings.get("setup-args", [])
    settings["setup-args"] = [*([given] if isinstance(given, str) else given), f"--native-file={scratch / 'no-nvcc.ini'}"]


def complete(wheel: Path, scratch: Path, destination: Path) -> str:
    """Adds the libraries. Nothing in the wheel links Python, so it is tagged for every version."""
    tool = [sys.executable, "-m", "wheel"]
    subprocess.run([*tool, "unpack", "--dest", str(scratch / "unpacked"), str(wheel)], check=True)
    (root,) = (scratch / "unpacked").iterdir()
    subprocess.run(["bash", str(HERE / "bundle"), str(root / "roofline"), str(scratch)], check=True)
    (description,) = root.glob("*.dist-info/WHEEL")
    description.write_text(re.sub(r"(?m)^Tag: \w+-\w+-", "Tag: py3-none-", description.read_text()))
    (scratch / "packed").mkdir()
    subprocess.run([*tool, "pack", "--dest-dir", str(scratch / "packed"), str(root)], check=True)
    (packed,) = (scratch / "packed").iterdir()
    shutil.move(packed, destination / packed.name)
    return packed.name


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    own: list[str] = mesonpy.get_requires_for_build_wheel(for_meson(config_settings))
    return own + CUDA_WHEELS.get(choose_cuda(config_settings), [])


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    choice, settings = choose_cuda(config_settings), for_meson(config_settings)
    with tempfile.TemporaryDirectory(prefix="roofline-wheel-") as folder:
        scratch = Path(folder).resolve()
        if choice != "toolkit":
            replace_toolkit(choice, scratch, settings)
        return complete(scratch / mesonpy.build_wheel(str(scratch), settings), scratch, Path(wheel_directory))


get_requires_for_build_sdist = mesonpy.get_requires_for_build_sdist
build_sdist = mesonpy.build_sdist
