"""Settings written as they are typed after `pitfalls run`."""

import shlex

import pitfalls


def run(arguments: str) -> pitfalls.Result:
    name, *words = (word for word in shlex.split(arguments) if word != "--full")
    return pitfalls.run(name, **{x[2:]: y for x, y in zip(words[::2], words[1::2], strict=True)})
