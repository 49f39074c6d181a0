"""The part's source in a repair project: a core part, with more of it as parameters."""

import ast
import re

from pytest_nurb.proof.source import Source
from pytest_nurb.repair.design import Design


def with_knobs(design: Design, text: str) -> str:
    """Each of the design's further parameters takes the place of its constant."""
    source, added = Source(text), []
    for knob in design.promoted:
        constant = knob.name.upper()
        line = re.compile(rf"(?m)^{constant} = (.+)\n")
        (default,) = line.findall(source.text)
        added.append(f"{knob.name}: float = {float(default)!r}")
        uses = [n for n in source.in_function() if isinstance(n, ast.Name) and n.id == constant]
        source = Source(line.sub("", source.replacing((use, knob.name) for use in uses).text))
    had = [each for each in ast.unparse(source.function.args).split(", ") if each]
    listed = "".join(f"    {re.sub(' ?= ?', ' = ', each)},\n" for each in (*had, *added))
    signature = re.compile(rf"(?m)^def {design.name}\(.*\)")
    return signature.sub(lambda _: f"def {design.name}(\n{listed})", source.text)
