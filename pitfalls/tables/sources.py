"""Where a table comes from, and its cells as text."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from pitfalls.lesson.errors import BadInput, quoted, unknown

from .cells import looks_numeric, tidy

MOST_BYTES = 64 * 2**20
SAMPLED_ROWS = 300
SEPARATORS = "\t;,| "
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Rows: TypeAlias = list[list[str]]
Cell: TypeAlias = tuple[int, int]


class Source(NamedTuple):
    """`text` is what names it after --data. It holds either a file's bytes or typed cells."""

    text: str
    name: str
    content: bytes = b""
    rows: Rows | None = None
    credit: str = ""


class Grid(NamedTuple):
    rows: Rows
    separator: str
    """Empty where the cells did not come from text."""
    first_line: int = 1
    """The number of the top row. Typed columns have no header row to see, so theirs is 0."""


@cache
def shipped() -> dict[str, Path]:
    folder = Path(import_module("pitfalls.cases").__path__[0], "data")
    return {path.stem: path for path in sorted(folder.glob("*.csv"))}


def open_source(given: object) -> Source:
    if isinstance(given, Source):
        return given
    if isinstance(given, Mapping):
        return _from_columns(given.items())
    if hasattr(given, "columns"):
        frame: Any = given
        if len(set(names := list(frame.columns))) < len(names):
            raise BadInput("the data frame has two columns of the same name")
        return _from_columns((name, frame[name]) for name in names)
    text = str(given)
    if path := shipped().get(text.lower()):
        credit, _, content = path.read_text("utf-8").partition("\n")
        rows = list(csv.reader(content.splitlines()))
        return Source(path.stem, path.stem, rows=rows, credit=credit.removeprefix("# "))
    if text == "-":
        return Source(text, "standard input", _standard_input())
    if re.fullmatch(r"[^=;]+=[^=;]*(;[^=;]+=[^=;]*)+", text):
        columns = (part.split("=") for part in text.split(";"))
        return _from_columns((name, cells.split(",")) for name, cells in columns)
    try:
        with Path(text).expanduser().open("rb") as file:
            return Source(text, tidy(Path(text).name), _limited(file.read(MOST_BYTES + 1)))
    except FileNotFoundError:
        sets = f"The data sets are {', '.join(shipped())}"
        raise BadInput(
            str(unknown("file or data set", text, shipped(), sets)).rstrip(".?")
        ) from None
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(f"{quoted(text)} cannot be read: {cause}") from None


@cache
def _standard_input() -> bytes:
    return _limited(sys.stdin.buffer.read(MOST_BYTES + 1))


def _limited(content: bytes) -> bytes:
    if len(content) > MOST_BYTES:
        raise BadInput(f"the file is larger than the limit of {MOST_BYTES // 2**20} MB")
    return content


def _from_columns(columns: Iterable[tuple[object, object]]) -> Source:
    cells = []
    for name, values in columns:
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise BadInput(f"the column {quoted(name)} is not a list of values")
        cells.append([str(name), *map(str, values)])
    if len({len(column) for column in cells}) > 1:
        lengths = ", ".join(f"{quoted(column[0])} has {len(column) - 1}" for column in cells)
        raise BadInput(f"the columns differ in length: {lengths}")
    text = ";".join(f"{name}={','.join(rest)}" for name, *rest in cells)
    if len(text) > 2000 or any(re.search("[,;=]", cell) for column in cells for cell in column):
        text = "YOUR-TABLE.csv"
    return Source(text, "your table", rows=list(map(list, zip_longest(*cells))))


def grid_of(source: Source, encoding: str, sheet: str) -> Grid:
    if source.rows is not None:
        return Grid(source.rows, "", first_line=0)
    if source.content.startswith(WORKBOOK_SIGNATURES):
        return Grid(_sheet(source, sheet), "")
    text = _decoded(source, encoding)
    try:
        separator = next((x for x in SEPARATORS if has_numbers(_split(text, x))), None)
        return Grid(list(_split(text, separator or ",")), separator or ",")
    except csv.Error as error:
        raise BadInput(f"{source.name} cannot be read as a table: {error}.") from None


def _decoded(source: Source, encoding: str) -> str:
    import chardet

    encoding = encoding or chardet.detect(source.content, max_bytes=MOST_BYTES)["encoding"] or ""
    try:
        return source.content.decode(encoding).removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        kind = f"text in the encoding {quoted(encoding)}" if encoding else "text or a workbook"
        raise BadInput(
            f"{source.name} is not {kind}. --encoding takes a name such as cp1252."
        ) from None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def has_numbers(rows: Iterable[list[str]]) -> bool:
    """Whether most of the rows near the top have two or more cells, and a number among them."""
    filled = (cells for row in rows if (cells := [x for x in map(tidy, row) if x]))
    sample = list(islice(filled, SAMPLED_ROWS))
    numeric = sum(len(row) > 1 and any(map(looks_numeric, row)) for row in sample)
    return numeric > 0 and 3 * numeric >= len(sample)


def _unmerged(rows: Rows, ranges: Iterable[tuple[Cell, Cell]]) -> Rows:
    """A cell that is merged down its column stands in each row that has something else in it."""
    filled = [any(row) for row in rows]
    for (top, left), (bottom, right) in ranges:
        for i in range(top + 1, min(bottom + 1, len(rows))):
            if filled[i] and left == right < len(rows[i]):
                rows[i][left] = rows[top][left]
    return rows


def _sheet(source: Source, wanted: str) -> Rows:
    from python_calamine import CalamineError, CalamineWorkbook

    has_merges = b"opendocument" not in source.content[:100]  # calamine reads none from .ods

    def cells(name: str) -> Rows:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=has_merges)
        rows = [
            [f"{x:.15g}" if isinstance(x, float) else str(x) for x in row]
            for row in sheet.to_python(skip_empty_area=False)
        ]
        return _unmerged(rows, sheet.merged_cell_ranges if has_merges else ())

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        names = {name.casefold(): name for name in workbook.sheet_names}
        if wanted:
            if wanted.casefold() not in names:
                raise unknown("sheet", wanted, map(tidy, names.values()))
            return cells(names[wanted.casefold()])
        tables = {name: rows for name in names.values() if has_numbers(rows := cells(name))}
    except CalamineError as error:
        raise BadInput(f"{source.name} cannot be read as a workbook: {error}.") from None
    if len(tables) > 1:
        sheets = ", ".join(map(quoted, tables))
        raise BadInput(f"{source.name} has tables on the sheets {sheets}. Choose one with --sheet.")
    return next(iter(tables.values()), [])
