"""Python's values as the words of a command line."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any, Union

from ._library import UsageError
from ._records import Device

File = Union[str, "os.PathLike[str]"]
Workload = Union[File, Mapping[str, Any]]
Workloads = Union[Workload, Iterable[Workload]]
DeviceLike = Union[File, Mapping[str, Any], Device]
DevicesLike = Union[DeviceLike, Iterable[DeviceLike], None]
Vary = Union[str, Iterable[str], Mapping[str, Any], None]
Options = list[tuple[str, Union[str, None]]]


class OwnId(str):
    """The id of a device that was given as text. No file has it, and the catalogue may have it for another device."""

    definition: str


def is_many(value: object) -> bool:
    return not isinstance(value, (str, bytes, Mapping)) and isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def each(value: Any) -> Iterable[Any]:
    return () if value is None else value if is_many(value) else (value,)


def plain(value: Any) -> Any:
    """What JSON cannot write, as something that it can."""
    if hasattr(value, "tolist"):  # NumPy's, pandas' and PyTorch's numbers and arrays
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if is_many(value):
        return list(value)
    raise TypeError(f"expected text, a number, a path, a list or a dictionary, not {type(value).__name__}")


to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=plain, separators=(",", ":")).encode


def text(value: Any) -> str:
    if not isinstance(value, (str, int, float, list, dict)):
        value = plain(value)
    return value if isinstance(value, str) else to_json(value)


def word(value: Any) -> str:
    """A workload, a device or a file."""
    if isinstance(value, str):
        return os.path.expanduser(value) if value.startswith("~") else value
    if isinstance(value, (dict, Mapping)):
        return to_json(value)
    if isinstance(value, os.PathLike):
        path = os.path.expanduser(os.fsdecode(value))
        # Without a folder or an extension, it could be taken for a name.
        return path if os.sep in path or "." in path else os.path.join(os.curdir, path)
    if isinstance(value, Device):
        return value.id.definition if isinstance(value.id, OwnId) else value.id
    raise TypeError(f"expected a string, a path or a dictionary, not {type(value).__name__}")


class WorkloadWords:
    """Holds on to the workloads, since the file of a Network lasts only as long as that does."""

    def __init__(self, workloads: Workloads | None, settings: Mapping[str, Any]) -> None:
        self.workloads = list(each(workloads))
        self.keys = [f"{key}={text(value)}" for key, value in settings.items() if value is not None]

    def __iter__(self) -> Iterator[str]:
        for workload in self.workloads:
            yield word(workload)
            yield from getattr(workload, "settings", ())
            yield from self.keys


def device_words(*groups: DevicesLike) -> list[str]:
    """An empty list is refused, since to the library no device means all of them, or the usual ones."""
    words = [word(device) for group in groups for device in each(group)]
    if not words and any(group is not None for group in groups):
        raise UsageError("the list of devices is empty")
    return words


def is_definition(word: str) -> bool:
    """Whether it is YAML or JSON text, as roofline_query_add() tells."""
    return word.startswith("{") and word.endswith("}") or "\n" in word


def joined(values: Any) -> str:
    return ",".join(map(text, each(values)))


def span(ends: Any) -> str | None:
    """(0.1, 100) is 0.1..100, and None leaves an end open."""
    return "..".join("" if end is None else text(end) for end in each(ends)) or None


def seconds(value: Any) -> float:
    """NaN for a gap."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):  # pandas' gaps
        return math.nan
    if isinstance(value, timedelta):
        return value / timedelta(seconds=1)
    if type(value).__name__ == "timedelta64":  # as a float, it would be a count of its own unit
        return float(value / type(value)(1, "s"))
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        raise TypeError(f"'measured' takes seconds, a timedelta, text or a list of those, not {type(value).__name__}")
    return float(value)


def figure(value: Any) -> str:
    """A measured time or rate, or the repeats of one. A number is seconds, and NaN is a gap, as in a data frame."""
    if is_many(value):
        return f"[{','.join(map(figure, value))}]"
    if isinstance(value, str):
        return value
    time = seconds(value)
    return "-" if math.isnan(time) else f"{time!r}s"


def options(**given: Any) -> Options:
    """True is a switch; False and None are left out."""
    return [(name, None if value is True else text(value)) for name, value in given.items()
            if value is not None and value is not False]


def output_file(path: File | None) -> str | None:
    return None if path is None else word(path)


def study_options(device: DevicesLike, devices: DevicesLike, vary: Vary, measured: Any = None) -> Options:
    found: Options = [("device", one) for one in device_words(device, devices)]
    if vary is not None:
        sweeps = [f"{key}={joined(values)}" for key, values in vary.items()] if isinstance(vary, Mapping) else each(vary)
        found += [("vary", sweep) for sweep in sweeps]
    return found + [("measured", figure(value)) for value in each(measured)]
