"""Making a reference part, which is written for seed 13, follow another seed's size."""

import ast
import warnings
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text

_WARNED: dict[Any, Any] = {}


class ReferenceSource:
    def __init__(self, path: Path, public: object) -> None:
        self._path, self._public, self._text = path, public, read_text(path)
        try:
            self._tree = ast.parse(self._text)
        except SyntaxError as error:
            raise BadInput(f"{path}, line {error.lineno}: {error.msg}") from None
        self._numbers = dict(self._named_numbers())

    def resized(self, size: object) -> str:
        values = {node: getattr(size, field) for node, field in self._numbers.items()}
        numbers = {node: v for node, v in values.items() if isinstance(v, int | float)}
        return replaced(self._text, ((node, str(round(v, 6))) for node, v in numbers.items()))

    def follows(self, field: str) -> bool:
        read = (node for node in ast.walk(self._tree) if isinstance(node, ast.Constant))
        return field in self._numbers.values() or any(node.value == field for node in read)

    def warn_unless_following(self, field: str, needed: bool) -> None:
        """A part may ignore a mere limit, so only a typed-in value gives that kind away."""
        public = getattr(self._public, field)
        literals = [
            node
            for node in ast.walk(self._tree)
            if isinstance(node, ast.Constant) and node not in self._numbers
        ]
        typed_in = [node.lineno for node in literals if node.value == public]
        if self.follows(field) or not (needed or typed_in):
            return
        message = (
            f"other seeds move `{field}`, but this reference does not follow it. If the part "
            f"depends on it, take it from a keyword default `{field}={public!r}` of the part, or "
            f"from a top-level `{field.upper()} = {public!r}`. Only numbers can follow a seed"
        )
        line = min(typed_in, default=1)
        warnings.warn_explicit(message, UserWarning, str(self._path), line, registry=_WARNED)

    def _named_numbers(self) -> Iterator[tuple[ast.expr, str]]:
        for field, value in _bindings(self._tree):
            if field not in dir(self._public):
                continue
            first = value
            while isinstance(first, ast.BinOp):
                first = first.left
            # In `8.0 * MM` the first number is the size. In `2 * 4.0` it is not.
            if _is_number(first) and (
                first is value or ast.literal_eval(first) == getattr(self._public, field)
            ):
                yield first, field


def _bindings(module: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    """The top-level constants and the part's keyword defaults, by the field that each names."""
    for node in module.body:
        match node:
            case (
                ast.Assign(targets=[ast.Name(name)], value=value)
                | ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value)
            ) if name.isupper():
                yield name.lower(), value
            case ast.FunctionDef() if is_part(node):
                yield from keyword_defaults(node).items()


def is_part(function: ast.FunctionDef, marks: Container[str] = ("part", "assembly")) -> bool:
    return any(ast.unparse(each).rpartition(".")[2] in marks for each in function.decorator_list)


def keyword_defaults(function: ast.FunctionDef) -> dict[str, ast.expr]:
    args = function.args
    names = [*args.posonlyargs, *args.args, *args.kwonlyargs]
    values = [*args.defaults, *args.kw_defaults]
    pairs = zip(names[len(names) - len(values) :], values, strict=True)
    return {name.arg: value for name, value in pairs if value}


def replaced(text: str, replacements: Iterable[tuple[ast.expr | ast.stmt, str]]) -> str:
    data = text.encode()  # a node's columns count bytes
    lines = data.splitlines(keepends=True)
    for node, new in sorted(replacements, key=lambda r: (-r[0].lineno, -r[0].col_offset)):
        assert node.end_lineno
        assert node.end_col_offset is not None
        start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
        end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
        data = data[:start] + new.encode() + data[end:]
    return data.decode()


def _is_number(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value) | ast.UnaryOp(ast.USub() | ast.UAdd(), ast.Constant(value)):
            return type(value) in (int, float) and node.lineno == node.end_lineno
    return False
