"""Finding the header and the rows in a grid of cells."""

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from pitfalls.lesson.errors import BadInput, quoted

from .cells import is_missing, looks_numeric, tidy
from .sources import SAMPLED_ROWS, Grid

MOST_TITLE_ROWS = 50
ROW_NAMES = ("", "unnamed0", "rownames", "1")


class Field(NamedTuple):
    """A column of the file."""

    name: str
    cells: list[str]
    numeric: bool
    row_names: bool


class Layout(NamedTuple):
    fields: list[Field]
    lines: list[int]
    """Each row's number, as a spreadsheet shows it."""
    skipped: int
    """Rows of text above the header."""


def key(name: str) -> str:
    """A header, without its case, spaces and punctuation: At Bats, at_bats and At.Bats agree."""
    return re.sub(r"[\s._-]+", "", name.casefold())


def _is_numeric(cells: list[str]) -> bool:
    present = [cell for cell in cells[:SAMPLED_ROWS] if not is_missing(cell)]
    return 2 * sum(map(looks_numeric, present)) >= len(present) > 0


def lay_out(grid: Grid, name: str, known: Container[str]) -> Layout:
    """`known` holds the keys of the headers that the case may be looking for."""
    tidied = ((i, [tidy(cell) for cell in row]) for i, row in enumerate(grid.rows, grid.first_line))
    numbered = [(i, row) for i, row in tidied if any(row)]
    rows = [row for _, row in numbered]
    if len(rows) < 2:
        raise BadInput(f"{name} has no rows of data under a header.")
    at = _header_row(rows, name, known)
    header, body, lines = rows[at], rows[at + 1 :], [i for i, _ in numbered[at + 1 :]]
    if (
        all(len(row) == len(header) + 1 and row[-1] for row in body[:SAMPLED_ROWS])
        and len({row[0] for row in body}) == len(body)
        and _has_bare_row_names(body, grid)
    ):
        header = ["", *header]
    named = [i for i, cell in enumerate(header) if cell]
    for line, row in zip(lines, body, strict=True):
        if any(row[named[-1] + 1 :]):
            raise BadInput(
                f"{name}, row {line}: {quoted(next(filter(None, row[named[-1] + 1 :])))} is "
                "beyond the last named column. Name its column, or put quotes round a cell that "
                "holds the separator."
            )
        row += [""] * (len(header) - len(row))
    fields: list[Field] = []
    for i, title in enumerate(header[: named[-1] + 1]):
        cells = [row[i] for row in body]
        if title or any(cells):
            row_names = not fields and key(title).replace(":", "") in ROW_NAMES
            fields.append(
                Field(
                    title or f"column {i + 1}",
                    cells,
                    not row_names and _is_numeric(cells),
                    row_names,
                )
            )
    for title, count in Counter(key(field.name) for field in fields).items():
        if count > 1:
            twins = " and ".join(quoted(x.name) for x in fields if key(x.name) == title)
            where = f"{name}, row {line}" if (line := numbered[at][0]) else name
            raise BadInput(f"{where}: the headers {twins} are the same. Rename one.")
    return Layout(fields, lines, at)


def _has_bare_row_names(body: list[list[str]], grid: Grid) -> bool:
    """R leaves row names without a header. So, seemingly, does an unquoted decimal comma."""
    counts = [row[0] for row in body] == [str(i) for i in range(1, len(body) + 1)]
    return grid.separator != "," or counts or any("." in row[-1] for row in body)


def _header_row(rows: list[list[str]], name: str, known: Container[str]) -> int:
    """The row with the most expected names; failing that, the first that is as wide as the data.

    Taking the first means that a row of units, or text in the first row of data, is refused
    rather than mistaken for the header.
    """
    if len(rows) == 2:
        return 0
    widths = Counter(
        sum(map(bool, row)) for row in rows[:SAMPLED_ROWS] if any(map(looks_numeric, row))
    )
    if not widths:
        raise BadInput(
            f"{name} has no columns of numbers. A table needs a header row, and at least two "
            "columns."
        )
    width = widths.most_common(1)[0][0]
    top = rows[: min(MOST_TITLE_ROWS, len(rows) - 1)]
    words = [[] if any(map(looks_numeric, row[1:])) else list(filter(None, row)) for row in top]
    matches = [sum(key(cell) in known for cell in row) * (len(row) > 1) for row in words]
    first_data = next(
        (i for i, row in enumerate(top) if not words[i] and sum(map(bool, row)) >= width), len(top)
    )
    best = max(range(len(top)), key=lambda i: matches[i] * (i < first_data or matches[i] > 1))
    if matches[best] and (best < first_data or matches[best] > 1):
        return best
    for i, row in enumerate(words[:first_data]):
        unnamed_first = not top[i][0] or len(top[i]) == len(rows[-1]) - 1
        if len(row) >= max(2, width - unnamed_first) or (
            len(row) == 1 == width - 1 and not top[i][0]
        ):
            return i
    raise BadInput(
        f"{name} has no header row. Put a name, which is not a number, above each column."
    )
