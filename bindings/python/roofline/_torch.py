"""A PyTorch module as a workload, through ONNX."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import re
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._words import File


class Network:
    """An ONNX file, which is deleted with this object. It serves wherever a workload's path does."""

    def __init__(self, name: str) -> None:
        folder = tempfile.mkdtemp(prefix="roofline-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self.path = Path(folder, re.sub(r"\W", "_", name) + ".onnx")
        self.settings = [f"name={name}"]

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Network({str(self.path)!r})"

    def save(self, path: File) -> None:
        """Keeps a copy for the command, or for another machine. It may lack the weights' values."""
        shutil.copyfile(self.path, path)


def from_torch(module: Any, example: Any, **export_options: Any) -> Network:
    """The workload of `module(example)`.

    `example` is a tensor, a tuple of arguments, or a dictionary of keyword arguments. The module is exported as it is
    after eval(), and then gets its modes back. `export_options` go to torch.onnx.export.
    """
    export = importlib.import_module("torch.onnx").export
    accepted = inspect.signature(export).parameters
    arguments = example if isinstance(example, tuple) else (example,)
    defaults: dict[str, Any] = {"verbose": False}
    if "dynamo" in accepted and not importlib.util.find_spec("onnxscript"):
        defaults["dynamo"] = False
    if isinstance(example, Mapping):
        if "kwargs" in accepted:
            arguments, defaults["kwargs"] = (), dict(example)
        else:
            arguments = (dict(example),)
    network = Network(type(module).__name__)
    modes = [(part, part.training) for part in module.modules()]
    try:
        export(module.eval(), arguments, str(network.path), **{**defaults, **export_options})
    finally:
        for part, was_training in modes:
            part.training = was_training
    # The weights' values are never read, and can be gigabytes.
    for file in network.path.parent.iterdir():
        if file != network.path:
            file.unlink()
    return network
