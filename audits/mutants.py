"""Which lines are formulas, and Cosmic Ray's mutants of them."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.plugins import get_operator

ROOT = Path(__file__).resolve().parents[1]
SWAPS = ("Add_Sub", "Sub_Add", "Mul_Div", "Div_Mul", "Mul_Add", "Pow_Mul")
OPERATORS = (
    *(f"core/ReplaceBinaryOperator_{swap}" for swap in SWAPS),
    "core/ReplaceUnaryOperator_Delete_USub",
    "core/NumberReplacer",
)
FORMULA, CONSTANT, CONDITION = PLACES = "a formula", "a bare constant", "a condition"


class Mutant(NamedTuple):
    """A file with `text` in place of the characters from `start` to `end`."""

    path: str
    line: int
    start: int
    end: int
    text: str
    place: str

    def source(self) -> str:
        original = (ROOT / self.path).read_text("utf-8")
        return original[: self.start] + self.text + original[self.end :]

    def __str__(self) -> str:
        original = (ROOT / self.path).read_text("utf-8")
        before = original[: self.start].rpartition("\n")[2].lstrip()
        change = f"[{original[self.start : self.end]} → {self.text}]"
        after = original[self.end :].partition("\n")[0]
        return f"{self.path}:{self.line}: {before}{change}{after}"


def lines_to_spare(source: str) -> set[int]:
    """Questions, plots and the invention of random tables, which no claim is about."""
    spared: set[int] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            annotations = [ast.unparse(x.annotation) for x in node.args.args if x.annotation]
            spare = node.name == "ask" or "Random" in annotations
        else:
            spare = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Plot"
        if spare:
            spared.update(range(node.lineno, node.end_lineno + 1))
    return spared


def place_of(node) -> str:
    if node.search_ancestor("comparison"):
        return CONDITION
    bare = node.type == "number" and node.parent.type not in ("arith_expr", "term", "power")
    return CONSTANT if bare else FORMULA


def mutants_of(path: str, lines: set[int]) -> Iterator[Mutant]:
    source = (ROOT / path).read_text("utf-8")
    lines = lines - lines_to_spare(source)
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    nodes = [node for node in ast_nodes(get_ast(source)) if node.start_pos[0] in lines]
    for operator in (get_operator(name)() for name in OPERATORS):
        for node in nodes:
            for index, _ in enumerate(operator.mutation_positions(node)):
                changed = copy(node)  # operators change a node, or its first child, in place
                if hasattr(node, "children"):
                    changed.children = [copy(child) for child in node.children]
                text = operator.mutate(changed, index).get_code(include_prefix=False).strip()
                start, end = (starts[row - 1] + at for row, at in (node.start_pos, node.end_pos))
                yield Mutant(path, node.start_pos[0], start, end, text, place_of(node))
