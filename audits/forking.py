"""Calling a function in a child process that imports the project afresh, with one mutant in it."""

import os
import pickle
import resource
import signal
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from typing import Any

from .mutants import ROOT, Mutant

MOST_BYTES = 4 << 30
PRELOADED = ("mpmath", "numpy.random", "scipy.special", "scipy.linalg", "pytest", "hypothesis")


def preload() -> None:
    """Children inherit these, and so do not pay for them."""
    for name in PRELOADED:
        import_module(name)


def _plant(mutant: Mutant) -> None:
    path, usual = str(ROOT / mutant.path), SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        if loader.path == path:
            return compile(mutant.source(), path, "exec")
        return usual(loader, name)

    SourceFileLoader.get_code = get_code


def in_a_child(mutant: Mutant | None, seconds: float, function: str, *arguments: Any) -> Any:
    """What that function of `probe` returns, or None if it raises or outruns its CPU seconds."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            for stream in 1, 2:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
            signal.setitimer(signal.ITIMER_PROF, seconds)
            for name in [x for x in sys.modules if x.partition(".")[0] == "pitfalls"]:
                del sys.modules[name]
            if mutant:
                _plant(mutant)
            with open(writing, "wb") as pipe:
                pipe.write(
                    pickle.dumps(getattr(import_module("audits.probe"), function)(*arguments))
                )
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer) if answer else None
