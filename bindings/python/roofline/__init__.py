"""Predict, measure and explain the speed of workloads on CPUs and GPUs.

    >>> roofline.analyze("fft length=4096 batch=4096", device="h100").seconds

Each function is the command of its name. A workload or a device is a string as on the command line, a path, or a
dictionary that holds what its YAML file would; or a list of those. Other keywords set a workload's keys, as in
`batch=8`. Numbers come back in base SI units.
"""

from __future__ import annotations

from typing import Any

from . import _library, _words
from ._answers import Analysis, Answer, Chart, Comparison, Devices, Ranking
from ._library import Handle as _Handle
from ._library import InputError, RooflineError, RooflineWarning, UnsupportedError, UsageError, reload
from ._records import Cause, Device, Figures, Finding, Ratio, Record, Records, Result, Standing, Step
from ._torch import Network, from_torch
from ._words import DevicesLike, File, Vary, Workloads

__all__ = [
    "analyze", "compare", "rank", "devices", "probe", "run", "plot", "from_torch", "reload",
    "Answer", "Analysis", "Comparison", "Ranking", "Devices", "Chart", "Network",
    "Record", "Records", "Result", "Step", "Finding", "Ratio", "Cause", "Standing", "Device", "Figures",
    "RooflineError", "UsageError", "InputError", "UnsupportedError", "RooflineWarning",
]
__version__: str = _library.version().decode()


def analyze(workload: Workloads, device: DevicesLike = None, *, devices: DevicesLike = None, vary: Vary = None,
            measured: Any = None, details: bool = False, **keys: Any) -> Analysis:
    """Predicts a time, says what limits it, and judges a measured figure.

    `vary` sweeps keys: {"batch": [1, 8, 64]}. `measured` is seconds or text such as "63GB/s", or a list with one for
    each case. `details` keeps the advice and the suspects of over 64 cases.
    """
    options = _words.study_options(device, devices, vary, measured) + _words.options(details=bool(details))
    return Analysis(_Handle("analyze", _words.WorkloadWords(workload, keys), options), may_page=not details)


def compare(workload: Workloads | None = None, devices: DevicesLike = None, *, device: DevicesLike = None,
            vary: Vary = None, measured: Any = None, details: bool = False, **keys: Any) -> Comparison:
    """Splits the speed ratio of devices, or of variants on one device, into its causes."""
    options = _words.study_options(device, devices, vary, measured) + _words.options(details=bool(details))
    return Comparison(_Handle("compare", _words.WorkloadWords(workload, keys), options))


def rank(workload: Workloads, devices: DevicesLike = None, *, device: DevicesLike = None, vary: Vary = None,
         need: str | None = None, watts: float | str | None = None, by: str | None = None, all: bool = False,
         output: File | None = None, size: str | None = None, **keys: Any) -> Ranking:
    """Puts devices and their power modes in order, and says which are enough.

    `devices` may hold patterns such as "jetson" or "rtx-40*", and is the whole catalogue by default. `need` is a rate
    or a time: "30/s", "5ms". `by` is "time", "energy" or "size". `output` is a file for a chart.
    """
    options = _words.study_options(device, devices, vary) + _words.options(
        need=need, watts=watts, by=by, all=bool(all), output=_words.output_file(output), size=size)
    return Ranking(_Handle("rank", _words.WorkloadWords(workload, keys), options))


def devices(pattern: DevicesLike = None, *, all: bool = False) -> Devices:
    """The figures of the named devices, of those that match a pattern, or of the whole catalogue.

    Without a pattern, the answer also has `attached`, this machine's devices.
    """
    words = _words.device_words(pattern)
    found = Devices(_Handle("devices", words, _words.options(all=bool(all))))
    if any(map(_words.is_definition, words)):
        _keep_definitions(found, words)
    return found


def _keep_definitions(found: Devices, words: list[str]) -> None:
    """So that the rows serve as devices in later calls. A file among the words may have given several rows."""
    row = 0
    for word in words:
        if _words.is_definition(word):
            own = found[row].to_dict()["id"] = _words.OwnId(found[row].id)
            own.definition = word
            row += 1
        else:
            row += len(devices(word))


def probe(device: DevicesLike = None, *, devices: DevicesLike = None, quick: bool = False, patterns: bool = False,
          sustained: bool = False, output: File | None = None) -> Devices:
    """Measures attached devices, such as "cpu" or "cuda:0", or all of them; and saves their profiles."""
    options = _words.options(quick=bool(quick), patterns=bool(patterns), sustained=bool(sustained),
                             output=_words.output_file(output))
    return Devices(_Handle("probe", _words.device_words(device, devices), options))


def run(workload: Workloads, device: DevicesLike = None, *, devices: DevicesLike = None, vary: Vary = None,
        energy: bool = False, output: File | None = None, **keys: Any) -> Analysis:
    """Executes a workload on attached devices. Each result has `measured` beside the predicted `seconds`."""
    options = _words.study_options(device, devices, vary) + _words.options(
        energy=bool(energy), output=_words.output_file(output))
    return Analysis(_Handle("run", _words.WorkloadWords(workload, keys), options))


def plot(workload: Workloads | None = None, devices: DevicesLike = None, *, device: DevicesLike = None,
         vary: Vary = None, measured: Any = None, output: File | None = None, chart: str | None = None,
         size: str | None = None, title: str | None = None, x_range: Any = None, y_range: Any = None,
         roofs: Any = None, points: str | None = None, metric: str | None = None, **keys: Any) -> Chart:
    """Draws a roofline, or another `chart`: "ratio", "breakdown", "timeline", "sweep" and so on. It needs gnuplot.

    `output` is a .pdf, .svg, .png, .eps, .tex or .html file to write. A range is text, or a pair such as (0.1, 100).
    """
    options = _words.study_options(device, devices, vary, measured) + _words.options(
        output=_words.output_file(output), chart=chart, size=size, title=title, x_range=_words.span(x_range),
        y_range=_words.span(y_range), roofs=_words.joined(roofs) or None, points=points, metric=metric)
    drawn = Chart(_Handle("plot", _words.WorkloadWords(workload, keys), options))
    if output is None:
        drawn.to_svg()  # so that a mistake is raised here
    return drawn
