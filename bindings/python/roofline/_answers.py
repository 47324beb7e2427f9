"""What the functions return: the fields of the command's JSON, and its report."""

from __future__ import annotations

import gc
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, overload

from ._library import Handle, RooflineError, warn
from ._records import Device, Ratio, Record, Records, Result, Row, Standing, wrap

if TYPE_CHECKING:
    import pandas

MANY_LETTERS = 1_000_000


def parse(text: str) -> dict[str, Any]:
    """JSON has no cycles, and looking for them among 100,000 results would double the time."""
    is_paused = len(text) > MANY_LETTERS and gc.isenabled()
    if is_paused:
        gc.disable()
    try:
        fields: dict[str, Any] = json.loads(text)
    finally:
        if is_paused:
            gc.enable()
    return fields


class Report:
    _handle: Handle | None = None

    def render(self, format: str = "text") -> str:
        """The command's output: "text", "markdown", "latex", "csv", "json" or "html"."""
        if not self._handle:
            raise RooflineError("a copied or unpickled answer has its fields, but no report")
        return self._handle.text(format)

    def __repr__(self) -> str:
        return self.render().rstrip("\n") if self._handle else f"<{type(self).__name__} without its report>"


class Answer(Report, Record, Generic[Row]):
    """A sequence of rows. Where there is just one, its fields are the answer's too."""

    _rows_field: ClassVar[str]
    complete: bool  # false if a part of the work failed, with a warning

    def __init__(self, handle: Handle) -> None:
        super().__init__(parse(handle.text("json")))
        self._handle = handle
        self.complete = handle.is_complete()
        for message in self._fields.get("warnings", ()):
            warn(message)

    def _rows(self) -> Records[Row]:
        rows: Records[Row] = wrap(self._rows_field, self._fields[self._rows_field])
        return rows

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in self._fields:
            return super().__getattr__(name)
        rows = self._rows()
        if len(rows) == 1:
            return getattr(rows[0], name)
        if name in rows._kind._annotated or any(name in row for row in rows[:1]):
            raise AttributeError(f"this answer has {len(rows)} rows, so ask one for its '{name}', as in "
                                 f"answer[0].{name}, or use answer.to_pandas()")
        return super().__getattr__(name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(dir(self[0]) if len(self) == 1 else ())})

    def __len__(self) -> int:
        return len(self._rows())

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows())

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> Records[Row]: ...
    @overload
    def __getitem__(self, key: str) -> Any: ...

    def __getitem__(self, key: int | slice | str) -> Any:
        return super().__getitem__(key) if isinstance(key, str) else self._rows()[key]

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_handle": None}

    def _repr_html_(self) -> str | None:
        return self.render("html-fragment") if self._handle else None

    def to_pandas(self) -> pandas.DataFrame:
        return self._rows().to_pandas()


class Analysis(Answer[Result], Result):
    _rows_field = "results"
    results: Records[Result]


class Comparison(Answer[Ratio], Ratio):
    _rows_field = "comparisons"
    comparisons: Records[Ratio]
    results: Records[Result]
    crossovers: Records[Record]


class Ranking(Answer[Standing], Standing):
    _rows_field = "ranking"
    ranking: Records[Standing]
    unable: Records[Record]


class Devices(Answer[Device], Device):
    _rows_field = "devices"
    devices: Records[Device]


class Chart(Report):
    """`render` gives it as text, or as a figure for a document."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._svg: str | None = None

    def to_svg(self) -> str:
        if self._svg is None:
            self._svg = self.render("svg")
        return self._svg

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return "<Chart>"

    def __str__(self) -> str:
        return self.render().rstrip("\n")
