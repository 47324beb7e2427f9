"""What the functions return: the fields of the command's JSON, and its report."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, cast, overload

from ._library import Handle, RooflineError, warn
from ._records import KINDS, Device, Ratio, Record, Records, Result, Row, Standing

if TYPE_CHECKING:
    import pandas

PAGE = 64  # results
MOST_READ_AT_ONCE = 1000


class Pages(Sequence[dict[str, Any]]):
    """The results of a large answer, which stay in the library. As Python's objects they would double time and memory."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._last: tuple[int, list[dict[str, Any]]] = (-1, [])

    def _read(self, number: int) -> list[dict[str, Any]]:
        last = self._last
        if last[0] != number:
            last = self._last = (number, json.loads(self._handle.results(number * PAGE, PAGE)))
        return last[1]

    def __len__(self) -> int:
        return self._handle.cases()

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for first in range(0, len(self), PAGE):
            yield from self._read(first // PAGE)

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return [self[one] for one in chosen] if isinstance(chosen, range) else self._read(chosen // PAGE)[chosen % PAGE]


class Report:
    _handle: Handle | None = None

    def render(self, format: str = "text") -> str:
        """The command's output: "text", "markdown", "latex", "csv", "json" or "html"."""
        if not self._handle:
            raise RooflineError("a copied or unpickled answer has its fields, but no report")
        return self._handle.text(format)

    def __str__(self) -> str:
        return self.render().rstrip("\n") if self._handle else repr(self)


class Answer(Report, Record, Generic[Row]):
    """A sequence of rows. Where there is just one, its fields are the answer's too."""

    _rows_field: ClassVar[str]
    complete: bool  # false if a part of the work failed, with a warning
    warnings: list[str]  # about the results, such as those that do not fit

    def __init__(self, handle: Handle, may_page: bool = False) -> None:
        self._handle = handle
        self.complete = handle.is_complete()
        rows: Sequence[dict[str, Any]]
        if may_page and handle.cases() > MOST_READ_AT_ONCE:
            rows, self.warnings = Pages(handle), handle.strings("warnings")
        else:
            rows, self.warnings = self._fields[self._rows_field], self._fields.get("warnings", [])
        for message in self.warnings:
            warn(message)
        self._rows: Records[Row] = Records(cast("type[Row]", KINDS[self._rows_field]), rows)

    def __getattr__(self, name: str) -> Any:
        if name == "_fields":  # read on first use
            self._fields = json.loads(self.render("json"))
            return self._fields
        if name.startswith("_"):
            raise AttributeError(name)
        if name == self._rows_field:
            return self._rows
        if name not in self._rows._kind._annotated and not any(name in row for row in self._rows[:1]):
            return super().__getattr__(name)
        if len(self) != 1:
            raise AttributeError(f"this answer has {len(self)} rows, so ask one for its '{name}', as in "
                                 f"answer[0].{name}, or use answer.to_pandas()")
        return getattr(self._rows[0], name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(dir(self[0]) if len(self) == 1 else ())})

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> Records[Row]: ...
    @overload
    def __getitem__(self, key: str) -> Any: ...

    def __getitem__(self, key: int | slice | str) -> Any:
        if not isinstance(key, str):
            return self._rows[key]
        return super().__getitem__(key) if key in self._fields or len(self) != 1 else self._rows[0][key]

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, str):
            return item in self._rows
        return item in self._fields or (len(self) == 1 and item in self._rows[0])

    def __getstate__(self) -> dict[str, Any]:
        rows = Records(self._rows._kind, self._fields[self._rows_field])
        return {"_fields": self._fields, "_rows": rows, "complete": self.complete, "warnings": self.warnings}

    def _shows_report(self) -> bool:
        """A prompt or a notebook would choke on the report of a large answer."""
        return self._handle is not None and len(self) <= MOST_READ_AT_ONCE

    def __repr__(self) -> str:
        return str(self) if self._shows_report() else f"<{type(self).__name__} of {len(self)} rows; see to_pandas()>"

    def _repr_html_(self) -> str | None:
        return self.render("html-fragment") if self._shows_report() else None

    def to_pandas(self) -> pandas.DataFrame:
        return self._rows.to_pandas()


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

    def __getstate__(self) -> dict[str, str]:
        """A copy has the picture, but no other form."""
        return {"_svg": self.to_svg()}

    def __repr__(self) -> str:
        return "<Chart>"
