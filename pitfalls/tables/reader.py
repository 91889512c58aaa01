"""From a grid of cells to the exact columns that a case asked for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from pitfalls.lesson.errors import BadInput, quoted

from .cells import Mark, is_missing, looks_numeric, marks_allowed, proven_marks, read_cell
from .layout import Field, lay_out
from .roles import RULES, Role, assign, listed
from .sources import Source, grid_of

_TOTAL = re.compile(
    r"(.* )?(sub-?|grand ?)?(totals?|totale|totaal|gesamt|summe)\W*|totals? .*", re.IGNORECASE
)
_SUMMARY = re.compile(
    r"(grand )?(sum|mean|average|median|all|overall|pooled|combined)\W*", re.IGNORECASE
)


@dataclass
class Columns:
    """The complete rows of a table. Each dictionary is keyed by a role's option."""

    source: Source
    lines: list[int]
    """Each row's number in the file, or its place in typed columns."""
    headers: dict[str, list[str]] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)
    numbers: dict[str, list[Fraction]] = field(default_factory=dict)
    several: dict[str, dict[str, list[Fraction]]] = field(default_factory=dict)
    """For a role of several columns, each one by its header."""
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.lines)

    def summary(self) -> str:
        """What was read, as the lesson says it."""
        parts = [
            f"{option} from {_and(names)}"
            for option, names in self.headers.items()
            if names != [option]
        ]
        taken = f", taking {'; '.join(parts)}" if parts else ""
        opening = f"Read {len(self):,} rows of {self.source.name}{taken}."
        return " ".join(filter(None, (opening, *self.notes, self.source.credit)))


def _and(names: Sequence[str]) -> str:
    *most, last = (f"“{name}”" for name in names)
    return f"{', '.join(most)} and {last}" if most else last


def _rows(lines: Sequence[int]) -> str:
    shown = ", ".join(map(str, lines[:5])) + ", …" * (len(lines) > 5)
    return f"row {shown}" if len(lines) == 1 else f"{len(lines):,} rows ({shown})"


class Reader:
    def __init__(
        self,
        source: Source,
        roles: Sequence[Role],
        most_rows: int,
        *,
        encoding: str = "",
        sheet: str = "",
        decimal: Mark | None = None,
    ) -> None:
        grid = grid_of(source, encoding, sheet)
        self.source, self.roles, self.separator, self.decimal = (
            source,
            roles,
            grid.separator,
            decimal,
        )
        known = {key for role in roles for key in role.header_keys()}
        self.fields, self.lines, self.skipped = lay_out(grid, source.name, known)
        if len(self.lines) > most_rows:
            raise BadInput(
                f"{source.name} has {len(self.lines):,} rows, and this case takes at most "
                f"{most_rows:,}."
            )
        self.proven = proven_marks({cell for x in self.fields if x.numeric for cell in x.cells})
        self.parsed: dict[str, list[Fraction | None]] = {}

    def refuse(self, column: Field, row: int, cause: str) -> BadInput:
        where = f"{self.source.name}, row {self.lines[row]}, column {quoted(column.name)}"
        return BadInput(f"{where}: {quoted(column.cells[row])} {cause}.")

    def mark(self, column: Field) -> Mark:
        """The decimal mark: as told, as this column or else the table proves, or as is usual."""
        if self.decimal:
            return self.decimal
        cells = dict.fromkeys(column.cells)
        usual: Mark = "," if self.separator == ";" else "."
        if proven := proven_marks(cells) or self.proven:
            return usual if len(proven) > 1 else next(iter(proven))
        doubtful = next((x for x in cells if re.search("[.,]", x) and marks_allowed(x)), None)
        # Among semicolons 1,545 is a decimal, unless bare hundreds beside it suggest thousands.
        hundreds = usual == "," and any(re.fullmatch(r"-?\d{3}", x) for x in cells)
        if doubtful and (usual not in doubtful or hundreds):
            cause = (
                "may hold a decimal mark or a thousands separator. Settle it with --decimal "
                "point or --decimal comma"
            )
            raise self.refuse(column, column.cells.index(doubtful), cause)
        return usual

    def numbers(self, column: Field) -> list[Fraction | None]:
        if column.name not in self.parsed:
            mark, typed = self.mark(column), self.source.rows is not None
            values: dict[str, Fraction | None] = {}
            for cell in dict.fromkeys(column.cells):
                try:
                    values[cell] = (
                        None if is_missing(cell) else read_cell(cell, mark, fractions=typed)
                    )
                except BadInput as error:
                    row = column.cells.index(cell)
                    units = row == 0 and column.numeric and not looks_numeric(cell)
                    raise self.refuse(
                        column, row, f"{error}{'; if this is a row of units, delete it' * units}"
                    ) from None
            if len({cell.endswith("%") for cell, x in values.items() if x}) > 1:
                row = next(i for i, cell in enumerate(column.cells) if cell.endswith("%"))
                raise self.refuse(
                    column, row, "is a percentage, and other cells in the column are not"
                )
            self.parsed[column.name] = [values[cell] for cell in column.cells]
        return self.parsed[column.name]

    def numbers_if_clean(self, column: Field) -> list[Fraction | None] | None:
        try:
            return self.numbers(column)
        except BadInput:
            return None

    def refuse_totals(self, measured: Sequence[Field]) -> None:
        """A summary row, known by its label or by being the sum of the rows above it."""
        cause = "looks like a summary of other rows. Delete that row, or if it is data, relabel it"
        last = max((i for x in measured for i, cell in enumerate(x.cells) if cell), default=0)
        for column in (x for x in self.fields if not any(x is y for y in measured)):
            for cell, count in Counter(column.cells).items():
                if not looks_numeric(cell) and (_TOTAL.fullmatch(cell) or _SUMMARY.fullmatch(cell)):
                    row = column.cells.index(cell)
                    if _TOTAL.fullmatch(cell) and not any(x.cells[row] for x in measured):
                        continue
                    if (count == 1 and row >= last - 2) or (
                        _TOTAL.fullmatch(cell)
                        and (count == 1 or cell.lower().startswith(("total", "sub")))
                    ):
                        raise self.refuse(column, row, cause)
        sums = [
            (values[last], sum(filter(None, values[:last])))
            for values in map(self.numbers, measured)
        ]
        lone = len(measured) > 1 or any(
            not x.numeric and x.cells.count(x.cells[last]) == 1 for x in self.fields
        )
        if last >= 4 and lone and all(value and value == total for value, total in sums):
            raise self.refuse(
                measured[0],
                last,
                "is the sum of the rows above. Delete that row, or if it is data, move it up",
            )

    def refuse_labels_written_once(self, column: Field) -> None:
        """As a pivot table or merged cells are saved. Leaving those rows out would lose data."""
        below = [(i, b) for i, (a, b) in enumerate(pairwise(column.cells), 1) if a]
        gaps = [i for i, cell in below if not cell]
        repeated = any(cell == column.cells[i - 1] for i, cell in below)
        if len(gaps) > 1 and 2 * len(gaps) >= len(below) and not repeated:
            raise BadInput(
                f"{self.source.name}, row {self.lines[gaps[0]]}, column {quoted(column.name)}: "
                "each label seems to be written once, for the rows below it too. Repeat it in "
                "every row, or write NA where the group is unknown."
            )

    def groups(self, column: Field, rows: Sequence[int], notes: list[str]) -> list[str]:
        """Labels, with those that differ only in the case or width of letters written one way."""
        spellings: dict[str, str] = {}
        cores: dict[str, str] = {}
        merged, written = [], {}
        for cell in dict.fromkeys(column.cells[i] for i in rows):
            folded = unicodedata.normalize("NFKC", cell).casefold()
            written[cell] = first = spellings.setdefault(folded, cell)
            merged += [f"“{cell}” as “{first}”"] * (first != cell)
            if (twin := cores.setdefault(folded.rstrip(".,;: "), first)) != first:
                raise self.refuse(
                    column,
                    column.cells.index(cell),
                    f"differs from {quoted(twin)} only by punctuation. Make them the same, or "
                    "clearly different",
                )
        if merged:
            notes.append(
                "Labels that are spelt alike were merged, reading "
                f"{', '.join(merged[:3])}{' and so on' * (len(merged) > 3)}."
            )
        if len(spellings) == 1:
            raise self.refuse(column, rows[0], "is the only group, and at least two are needed")
        notes.insert(0, f"They fall into {len(spellings):,} groups.")
        return [written[column.cells[i]] for i in rows]

    def read(self) -> Columns:
        chosen = assign(self.roles, self.fields, self.source.name, self.numbers_if_clean)
        roles = [role for role in self.roles if role.option in chosen]
        measured = [
            x for role in roles if role.kind not in ("group", "name") for x in chosen[role.option]
        ]
        self.refuse_totals(measured)
        for role in (x for x in roles if x.kind == "group"):
            self.refuse_labels_written_once(chosen[role.option][0])
        needed = [x for role in roles if role.kind != "name" for x in chosen[role.option]]
        gaps = {i for x in needed for i, cell in enumerate(x.cells) if is_missing(cell)}
        rows = [i for i in range(len(self.lines)) if i not in gaps]
        if not rows:
            raise BadInput(
                f"{self.source.name} has no row with a value in each of {listed(needed)}."
            )
        table = Columns(self.source, [self.lines[i] for i in rows])
        if gaps:
            table.notes.append(
                f"Left out for missing values: {_rows([self.lines[i] for i in sorted(gaps)])}."
            )
        if self.skipped:
            table.notes.append(
                f"Skipped {self.skipped} line{'s' * (self.skipped > 1)} above the header."
            )
        for role in roles:
            self.fill(table, role, chosen, rows)
        return table

    def fill(
        self, table: Columns, role: Role, chosen: dict[str, list[Field]], rows: list[int]
    ) -> None:
        columns = chosen[role.option]
        if role.kind != "name":
            table.headers[role.option] = [x.name for x in columns]
        if role.kind == "group":
            table.labels[role.option] = self.groups(columns[0], rows, table.notes)
        elif role.kind == "name":
            table.labels[role.option] = [
                columns[0].cells[i] or f"row {self.lines[i]}" for i in rows
            ]
        elif role.kind == "numbers":
            table.several[role.option] = {
                x.name: self.checked(x, role, chosen, rows) for x in columns
            }
            if text := [
                x.name for x in self.fields if not (x.numeric or x.row_names or role.given)
            ]:
                table.notes.append(f"Not used, as text: {_and(text)}.")
        else:
            table.numbers[role.option] = self.checked(columns[0], role, chosen, rows)

    def checked(
        self, column: Field, role: Role, chosen: dict[str, list[Field]], rows: list[int]
    ) -> list[Fraction]:
        values = self.numbers(column)
        limits = self.numbers(chosen[role.at_most][0]) if role.at_most else None
        kept = []
        for i in rows:
            value = values[i]
            assert value is not None
            if role.kind in RULES and not RULES[role.kind][0](value):
                raise self.refuse(column, i, f"{RULES[role.kind][1]}, as --{role.option} must be")
            if limits and (limit := limits[i]) is not None and value > limit:
                raise self.refuse(
                    column, i, f"is more than the {role.at_most} in that row, {limit}"
                )
            kept.append(value)
        return kept
