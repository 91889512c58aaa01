"""Templates for HTML and SVG. Everything is escaped unless it is marked as markup."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pitfalls.lesson import Formula, Solution

from . import TEMPLATES
from .maths import to_mathml
from .prose import pieces


def prose(text: str) -> Markup:
    return Markup().join(
        Markup("<{0}>{1}</{0}>").format(tag, part) if tag else part for tag, part in pieces(text)
    )


def formula_html(formula: Formula) -> Markup:
    return Markup('<div class="formula" tabindex="0">{}</div>').format(Markup(to_mathml(formula)))


def solution_html(solution: Solution) -> Markup:
    return Markup("\n").join(
        formula_html(x) if isinstance(x, Formula) else Markup("<p>{}</p>").format(prose(x))
        for x in solution
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"prose": prose, "solution": solution_html, "pieces": pieces}
    return environment


def fill(template: str, /, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(**values))


def macros() -> Any:
    """The pieces of a page, from parts.html, as functions."""
    return _environment().get_template("parts.html").module
