"""A file as people save it gives the clean file's result, or a message that names the cause."""

from fractions import Fraction

import openpyxl
import pandas as pd
import pytest

from pitfalls import BadInput
from pitfalls.tables import Role
from pitfalls.tables.reader import Reader
from pitfalls.tables.sources import Source, open_source

CLEAN = "site,yield\nNörth,1545.5\nNörth,-2.25\nSouth,0.1\nSouth,7\nEast,12\nEast,3.5\n"
VALUES = [Fraction(x) for x in ("1545.5", "-2.25", "0.1", "7", "12", "3.5")]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ONE_WAY = (Role("group", "group"), Role("value", "number"))
COUNTS = (
    Role("successes", "count", at_most="trials"),
    Role("trials", "count"),
    Role("name", "name", optional=True),
)


def read(content, roles=ONE_WAY, **options):
    content = content.encode() if isinstance(content, str) else content
    source = (
        Source("t.csv", "t.csv", content) if isinstance(content, bytes) else open_source(content)
    )
    return Reader(source, roles, 100, **options).read()


def numbered(text, header, separator=","):
    lines = text.splitlines()
    return "\n".join(
        [header + lines[0], *(f'"{i}"{separator}{x}' for i, x in enumerate(lines[1:], 1))]
    )


SAVED = {
    "semicolons": SEMICOLONS,
    "excel's sep line": "sep=;\n" + SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "code page": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n,\n\n"),
    "title": "Yields, by site\nExported 2020\n\n" + SEMICOLONS,
    "padded title": "Yields,\n,\n" + CLEAN,
    "case and spaces": CLEAN.replace("site,yield", " SITE , Yield ").replace(
        "South,7", " south\u00a0, 7 "
    ),
    "wide letters": CLEAN.replace("South,7", "Ｓｏｕｔｈ,7"),
    "write.csv": numbered(CLEAN, '"",'),
    "write.table": numbered(CLEAN.replace(",", " "), "", " "),
    "pandas index": numbered(CLEAN, "Unnamed: 0,"),
    "missing": CLEAN + "East,NA\nNA,4\nEast,\n",
    "empty labels": CLEAN.replace("South,0.1", ",8\nSouth,0.1") + ",9\n",
    "thousands": CLEAN.replace("1545.5", '"1,545.5"'),
    "thousands points": SEMICOLONS.replace("1545,5", "1.545,5"),
    "true minus": CLEAN.replace("-", "−"),
    "remarks": CLEAN.replace("yield", "yield,remarks").replace("0.1", "0.1,late; wet"),
    "colour codes": CLEAN.replace("South,7", "\x1b[32mSouth\x1b[0m,7"),
    "mapping": {"g": list("aabbcc"), "y": [1545.5, "-2.25", Fraction(1, 10), 7, 12, 3.5]},
    "data frame": pd.DataFrame({"g": [*"aabbcc", "c"], "y": [*map(float, VALUES), None]}),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_same_result(content):
    table = read(content)
    groups = table.labels["group"]
    assert table.numbers["value"] == VALUES
    assert [groups.index(x) for x in groups] == [0, 0, 2, 2, 4, 4]


REFUSED = {
    "total": (CLEAN + "Total,1565.85\n", "row 8, column 'site'.*summary"),
    "mean": (CLEAN + "Mean,260.975\n", "row 8.*summary"),
    "subtotal": (CLEAN.replace("South,0.1", "Nörth total,1543.25\nSouth,0.1"), "row 4.*summary"),
    "total in another language": (CLEAN + "Yhteensä,1565.85\n", "row 8.*sum of the rows"),
    "units": (CLEAN.replace("yield\n", "yield\nname,kg\n"), "row 2, column 'yield'.*units"),
    "text in the first row": (CLEAN.replace("1545.5", "lost"), "row 2, column 'yield': 'lost'"),
    "brackets": (CLEAN.replace("-2.25", "(2.25)"), "row 3.*negative"),
    "below a limit": (CLEAN.replace("0.1", "<0.1"), "row 4.*plain number"),
    "huge": (CLEAN.replace("0.1", "1e999999999"), "row 4.*size"),
    "doubtful thousands": ('g,y\na,"1,545"\na,985\nb,"1,002"\nb,990\n', "row 2.*--decimal"),
    "doubtful among semicolons": ("g;y\na;1.545\na;2.985\nb;1.002\nb;1.990\n", "row 2.*--decimal"),
    "unquoted comma": (CLEAN.replace("1545.5", "1,545.5"), "row 2.*beyond"),
    "unquoted decimal commas": (
        CLEAN.replace(",7", ",7.0").replace(",12", ",12.0").replace(".", ","),
        "row 2.*beyond",
    ),
    "mixed marks": (CLEAN.replace("3.5", '"3,5"'), "row 7.*decimal point"),
    "mixed percentages": (CLEAN.replace("3.5", "3.5%"), "row 7.*percentage"),
    "duplicate headers": ("g,y,Y\na,1,2\nb,3,4\n", "'y' and 'Y'"),
    "labels written once": ("g,y\na,1\n,2\nb,3\n,4\n,5\na,6\n", "row 3, column 'g'.*written once"),
    "one group": ("g,y\na,1\nA,2\n", "only group"),
    "near labels": (CLEAN.replace("South,7", "South.,7"), "row 5.*punctuation"),
    "two readings": ("g,x,y\na,1.5,2.5\na,2,3\nb,4,5\n", "--value.*'g', 'x', 'y'"),
    "no header": (CLEAN.partition("\n")[2], "no header"),
    "empty": ("", "no rows"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    "broken workbook": (b"PK\x03\x04 and no more", "workbook"),
    "too long": ("g,y\n" + "a,1\nb,2\n" * 51, "at most 100"),
    "ragged mapping": ({"g": "ab", "y": [1]}, "not a list"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_refused(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_options_settle_what_is_in_doubt():
    text = 'g,y\na,"1,545"\nb,985\n'
    assert read(text, decimal=".").numbers["value"] == [1545, 985]
    assert read(text, decimal=",").numbers["value"] == [Fraction("1.545"), 985]
    assert (
        read("g,y\nŁódź,1\nb,2\n".encode("cp1250"), encoding="cp1250").labels["group"][0] == "Łódź"
    )
    named = (Role("group", "group"), Role("value", "number", " y "))
    assert read("g,x,Y\na,1,2\nb,3,4\n", named).numbers["value"] == [2, 4]


def test_summary_says_what_was_read_and_left_out():
    summary = read("Title\n" + CLEAN + "east,NA\nEAST,1\n").summary()
    assert all(
        x in summary
        for x in (
            "7 rows",
            "3 groups",
            "“yield”",
            "missing values: row 9",
            "“EAST” as “East”",
            "1 line above",
        )
    )


def test_counts_are_told_apart_by_their_order_and_checked():
    table = read("who,n,k\nAda,10,3\nBo,12,12\n", COUNTS)
    assert (table.numbers, table.labels) == (
        {"successes": [3, 12], "trials": [10, 12]},
        {"name": ["Ada", "Bo"]},
    )
    with pytest.raises(BadInput, match=r"row 3, column 'successes': '13' is more than the trials"):
        read("successes,trials\n3,10\n13,12\n", COUNTS)
    with pytest.raises(BadInput, match=r"row 2, column 'se': '0' is not above 0"):
        read("estimate,se\n3,0\n1,2\n", (Role("estimate", "number"), Role("se", "positive")))


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in (
        ["Yields"],
        [],
        [None, "batch", "yield"],
        *([None, i // 2 + 1, float(x)] for i, x in enumerate(VALUES)),
    ):
        sheet.append(row)
    book.save(path := tmp_path / "t.xlsx")
    table = read(path)
    assert (table.numbers["value"], table.labels["group"], table.lines[0]) == (
        VALUES,
        list("112233"),
        4,
    )
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(BadInput, match="--sheet"):
        read(path)
    assert read(path, sheet="data").numbers["value"] == VALUES


@pytest.mark.parametrize("labels", [["north", "south", "east"], [1, 2, 3]])
def test_a_merged_label_stands_in_each_of_its_rows(tmp_path, labels):
    book = openpyxl.Workbook()
    for row in ["site", "yield"], [], *([labels[i // 2], float(x)] for i, x in enumerate(VALUES)):
        book.active.append(row)
    for cells in "A1:A2", "B1:B2", "A3:A4", "A5:A6", "A7:A9", "F3:F4":
        book.active.merge_cells(cells)
    book.save(path := tmp_path / "t.xlsx")
    table = read(path)
    assert table.numbers["value"] == VALUES
    assert table.labels["group"] == [str(x) for x in labels for _ in range(2)]


def test_a_table_from_python_can_be_typed_back():
    text = open_source({"g": ["a", "b"], "y": [1.5, 2]}).text
    assert text == "g=a,b;y=1.5,2"
    assert open_source(text).rows == [["g", "y"], ["a", "1.5"], ["b", "2"]]
