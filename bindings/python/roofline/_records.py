"""The command's JSON, read through attributes. The annotations name the fields; docs/commands.md explains them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

if TYPE_CHECKING:
    import pandas

MOST_SHOWN = 100
ROWS_AT_ONCE = 64  # for a data frame; all of a large answer's at once would keep the garbage collector busy


class Record:
    """A JSON object. An annotated field that does not apply is None."""

    _annotated: ClassVar[frozenset[str]] = frozenset()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._annotated |= frozenset(cls.__annotations__)

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            if name in self._fields:
                return wrap(name, self._fields[name])
            if name in self._annotated:
                return None
        raise AttributeError(f"{type(self).__name__} has no '{name}'")

    def __getitem__(self, name: Any) -> Any:
        return wrap(name, self._fields[name])

    def __contains__(self, name: object) -> bool:
        return name in self._fields

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *filter(str.isidentifier, self._fields)})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._fields == other._fields

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in self._fields.items() if not is_nested(value))
        return f"{type(self).__name__}({', '.join(shown)})" if type(self) is not Record else f"Record({self._fields})"

    def to_dict(self) -> dict[str, Any]:
        """The fields as the command's JSON has them. It is no copy."""
        return self._fields


Row = TypeVar("Row", bound=Record)


class Records(Sequence[Row]):
    """A JSON array of objects."""

    def __init__(self, kind: type[Row], rows: Sequence[dict[str, Any]]) -> None:
        self._kind, self._rows = kind, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return map(self._kind, self._rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Records[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | Records[Row]:
        return Records(self._kind, self._rows[index]) if isinstance(index, slice) else self._kind(self._rows[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= MOST_SHOWN else f"<{len(self)} of {self._kind.__name__}>"

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each. Objects become columns such as `energy.watts`; arrays of objects are left out."""
        import pandas

        table: dict[str, list[Any]] = {}
        rows, done = iter(self._rows), 0
        while part := list(islice(rows, ROWS_AT_ONCE)):
            found = dict(columns(part, ""))
            for name in found:
                if name not in table:
                    table[name] = [None] * done
            for name, values in table.items():
                values += found.get(name) or [None] * len(part)
            done += len(part)
        return pandas.DataFrame(table)


def is_nested(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and (not value or isinstance(value[0], dict)))


def columns(rows: list[dict[str, Any]], prefix: str) -> Iterator[tuple[str, list[Any]]]:
    for name in dict.fromkeys(name for layout in dict.fromkeys(map(tuple, rows)) for name in layout):
        values = [row.get(name) for row in rows]
        sample = next((value for value in values if value is not None), None)
        if isinstance(sample, dict):
            yield from columns([value or {} for value in values], f"{prefix}{name}.")
        elif not is_nested(sample):
            yield prefix + name, values


class Finding(Record):
    """A remark, a suspect or a piece of advice."""

    name: str
    text: str
    step: str | None
    check: str | None
    gain: float | None


class Step(Record):
    name: str
    kind: str
    seconds: float
    floor: float
    flops: float
    bytes: float
    bound: str | None
    measured: float | None
    verdict: str | None


class Result(Record):
    """One workload, in one variant, on one device."""

    workload: str
    device: str
    variant: str | None
    value: float | None
    seconds: float
    range: list[float]
    floor: float
    joules: float | None
    flops: float
    bytes: float
    memory: float | None
    fits: bool | None
    bound: str | None
    steps: Records[Step]
    measured: float | None
    unexplained: float | None
    verdict: str | None
    failure: str | None
    # Of over 64 cases, only with details=True:
    intensity: float | None
    remarks: Records[Finding] | None
    suspects: Records[Finding] | None
    advice: Records[Finding] | None


class Cause(Record):
    cause: str
    factor: float


class Ratio(Record):
    """The first device or variant against one of the others. `ratio` is the first's time over the other's."""

    workload: str
    devices: list[str]
    variants: list[str] | None
    seconds: list[float]
    bounds: list[str | None]
    ratio: float | None
    causes: Records[Cause]
    measured_ratio: float | None
    unexplained: float | None


class Standing(Record):
    """A device, in one power mode, in a ranking."""

    device: str
    name: str
    mode: str | None
    variant: str | None
    seconds: float
    range: list[float]
    per_second: float
    joules: float | None
    watts: float | None
    memory: float | None
    fits: bool | None
    meets: bool | None
    grade: str


class Figures(Record, Mapping[str, Any]):
    """By key, as in `figures["memory.bandwidth"].value`."""

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        return f"Figures({self._fields})"


class Device(Record):
    id: str
    name: str
    type: str
    architecture: str | None
    mode: str | None
    figures: Figures


KINDS: dict[str, type[Record]] = {
    "results": Result,
    "steps": Step,
    "remarks": Finding,
    "suspects": Finding,
    "advice": Finding,
    "comparisons": Ratio,
    "causes": Cause,
    "ranking": Standing,
    "devices": Device,
    "saved": Device,
    "figures": Figures,
}


def wrap(name: str, value: Any) -> Any:
    if type(value) is dict:
        return KINDS.get(name, Record)(value)
    if type(value) is list and name != "warnings" and is_nested(value):
        return Records(KINDS.get(name, Record), value)
    return value
