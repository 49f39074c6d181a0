"""Rewriting a part's source, so that the result still reads as one author's work."""

import ast
import builtins
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from pytest_nurb.errors import BadInput
from pytest_nurb.task.reference import is_part, keyword_defaults, replaced

# Shorthand for the author of a case. Each is written into the part only if it is used.
_SHORTHAND = {
    "slab": """
def slab(x0, x1, y0, y1, z0, z1):
    return Pos(x0, y0, z0) * Box(x1 - x0, y1 - y0, z1 - z0, align=Align.MIN)
""",
    "rod": """
def rod(axis, u, v, diameter, start=-60, end=60):
    middle = (start + end) / 2
    place = {
        "X": Pos(middle, u, v) * Rot(0, 90, 0),
        "Y": Pos(u, middle, v) * Rot(90, 0, 0),
        "Z": Pos(u, v, middle),
    }
    return place[axis] * Cylinder(diameter / 2, end - start)
""",
    "edges_at": """
def edges_at(body, **levels):
    def lies(edge):
        box = edge.bounding_box()
        ends = [(getattr(p, a.upper()), v) for a, v in levels.items() for p in (box.min, box.max)]
        return all(abs(found - level) < 1e-4 for found, level in ends)

    return body.edges().filter_by(lies)
""",
}
_MODULES = {"math", "pathlib"}
_NUMBER = r"-?\d+\.?\d*"
_CLAMPS = r"(\w+\.)?(max|min|round|ceil|floor)"
_SOLIDS = r"\b(Box|Cylinder|Cone|Sphere|Torus|Wedge|extrude|revolve|loft|sweep|counterbore)\("


@dataclass(frozen=True)
class Source:
    text: str

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return ast.parse(self.text)
        except SyntaxError as error:
            line = (error.text or "").strip()
            raise BadInput(f"`{line}` is not valid Python: {error.msg}") from None

    @property
    def function(self) -> ast.FunctionDef:
        for node in self.tree.body:
            if isinstance(node, ast.FunctionDef) and is_part(node):
                return node
        raise BadInput("the part has no function marked @part")

    @property
    def is_printed(self) -> bool:
        """Whether it has a `@part`, and is not an assembly or a shared module."""
        functions = (node for node in self.tree.body if isinstance(node, ast.FunctionDef))
        return any(is_part(each, ["part"]) for each in functions)

    @cached_property
    def constants(self) -> dict[str, float]:
        """Each `NAME = number`, and each keyword default that is a number, that the part reads."""
        line = rf"(?m)^([A-Z][A-Z0-9_]*)(?:: \w+)? = ({_NUMBER})(?: \* MM)? *(?:#.*)?$"
        found = dict(re.findall(line, self.text))
        for name, default in keyword_defaults(self.function).items():
            if re.fullmatch(_NUMBER, ast.unparse(default)) and name.upper() not in found:
                found[name] = ast.unparse(default)
        return {name: ast.literal_eval(text) for name, text in found.items() if name in self._read}

    def in_function(self) -> Iterator[ast.AST]:
        """Every node of the part function's body, without its signature."""
        return (node for statement in self.function.body for node in ast.walk(statement))

    def uses(self, name: str) -> list[ast.Name]:
        return [n for n in self.in_function() if isinstance(n, ast.Name) and n.id == name]

    def may_pad(self, name: str, exact: Collection[str]) -> bool:
        """Whether any use of a constant could add a margin to it.

        It could if it is clamped, rounded, or in arithmetic with a number that is not `exact`.
        """
        names, others = {name, name.lower()}, self.constants.keys() - {name, *exact}
        for node in ast.walk(self.tree):
            match node:
                case ast.Call(call) if re.fullmatch(_CLAMPS, ast.unparse(call)):
                    if names & {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}:
                        return True
                case ast.BinOp() if names & (terms := set(_terms(node))):
                    if any(term in others or term[0].isdigit() for term in terms):
                        return True
        return False

    def with_constant(self, name: str, expression: object) -> "Source":
        if default := keyword_defaults(self.function).get(name):
            return self.replacing([(default, str(expression))])
        line = rf"(?m)^({name}(: \w+)? = ).*"
        text, count = re.subn(line, lambda found: f"{found[1]}{expression}", self.text)
        if count != 1:
            raise BadInput(f"reference.py must have one line `{name} = ...`, and has {count}")
        return Source(text)

    def with_shift(self, name: str, amount: float) -> "Source":
        if (old := self.constants.get(name)) is None:
            raise BadInput(
                f"reference.py reads no constant `{name} = number` to shift. Mend cases.toml"
            )
        new = round(old + amount, 6)
        whole = isinstance(old, int) and new == int(new)
        return self.with_constant(name, int(new) if whole else new)

    def with_parameter_fixed(self, name: str, value: float) -> "Source":
        if all(isinstance(use.ctx, ast.Load) for use in self.uses(name)):
            return self.replacing((use, repr(value)) for use in self.uses(name))
        return self.starting_with(f"{name} = {value!r}")

    def with_typed_in(self, measurement: str, value: float) -> "Source":
        reading = rf"""(\w+\.)?measured\(["']{measurement}["']\)"""
        return Source(re.sub(reading, repr(value), self.text))

    def with_range_listed(self, name: str, count: int) -> "Source":
        calls = (node for node in self.in_function() if isinstance(node, ast.Call))
        ranges = [call for call in calls if ast.unparse(call) == f"range({name})"]
        return self.replacing((call, str(list(range(count)))) for call in ranges)

    def without_each_solid(self, operator: type[ast.operator]) -> list["Source"]:
        """The part, once for each solid that it adds or cuts, with that one left out."""
        found = []
        for node in self.in_function():
            match node:
                case ast.AugAssign(_, op, tool) if type(op) is operator and self._is_solid(tool):
                    found.append(self.replacing([(node, "pass")]))
                case ast.BinOp(left, op, tool) if type(op) is operator and self._is_solid(tool):
                    found.append(self.replacing([(node, ast.unparse(left))]))
        # Where other statements share the block, the line goes altogether.
        return [Source(re.sub(r"(?<!:)\n +pass *(#.*)?(?=\n)", "", each.text)) for each in found]

    def starting_with(self, line: str) -> "Source":
        first = self.function.body[0]
        statement = ast.get_source_segment(self.text, first)
        return self.replacing([(first, f"{line}\n{' ' * first.col_offset}{statement}")])

    def replacing(self, replacements: Iterable[tuple[ast.expr | ast.stmt, str]]) -> "Source":
        return Source(replaced(self.text, replacements))

    def finished_with(self, code: str) -> "Source":
        """Run `code` on the finished solid, called `body`, wherever the part returns it."""
        replacements = []
        for node in _returns(self.function):
            indent = self.text.split("\n")[node.lineno - 1][: node.col_offset]
            if indent.strip():  # `if small: return ...` has no room for more lines
                return Source(ast.unparse(self.tree) + "\n").finished_with(code)
            result = (ast.get_source_segment(self.text, node) or "").removeprefix("return").strip()
            naming = "" if result == "body" else f"body = {result}\n{indent}"
            ending = textwrap.indent(f"{code.strip()}\nreturn body", indent).lstrip()
            replacements.append((node, naming + ending))
        if not replacements:
            raise BadInput("the part's function returns nothing")
        return self.replacing(replacements)

    def with_imports(self) -> "Source":
        """Import just what the part uses. A name that nothing defines is taken to be nurb's."""
        if shorthand := [code for name, code in _SHORTHAND.items() if name in self._undefined]:
            return self._inserting(self.function, "\n".join(shorthand)[1:] + "\n\n").with_imports()
        imports = [node for node in self.tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        modules = self._undefined & _MODULES
        if modules:
            lines = "".join(f"import {name}\n" for name in sorted(modules))
            return self._inserting(self._first_statement(), f"{lines}\n").with_imports()
        of_nurb = [n for n in imports if isinstance(n, ast.ImportFrom) and n.module == "nurb"]
        if any(alias.name == "*" for node in imports for alias in node.names):
            return self
        if not of_nurb:
            line = f"from nurb import {', '.join(sorted(self._undefined))}\n"
            return self._inserting(self._first_statement(), line) if self._undefined else self
        kept = [each for each in of_nurb[0].names if (each.asname or each.name) in self._read]
        names = sorted({*map(ast.unparse, kept), *self._undefined})
        line = f"from nurb import {', '.join(names)}"
        return self.replacing([(of_nurb[0], line)]) if names else self

    def _is_solid(self, tool: ast.expr) -> bool:
        """Whether it makes a solid, or is a name that was given one."""
        code = [ast.unparse(tool)]
        for node in self.in_function():
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == code[0]:
                code.append(ast.unparse(node.value))
        return any(re.search(_SOLIDS, each) for each in code)

    def _first_statement(self) -> ast.stmt:
        """The first that an import may precede."""
        body = self.tree.body[ast.get_docstring(self.tree) is not None :]
        return next(node for node in body if getattr(node, "module", "") != "__future__")

    def _inserting(self, before: ast.stmt, code: str) -> "Source":
        first = min(node.lineno for node in [before, *getattr(before, "decorator_list", [])])
        lines = self.text.split("\n")
        return Source("\n".join([*lines[: first - 1], code + lines[first - 1], *lines[first:]]))

    @cached_property
    def _read(self) -> set[str]:
        names = (node for node in ast.walk(self.tree) if isinstance(node, ast.Name))
        return {name.id for name in names if isinstance(name.ctx, ast.Load)}

    @cached_property
    def _undefined(self) -> set[str]:
        defined = {*dir(builtins), "__file__"}
        for node in ast.walk(self.tree):
            match node:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    defined.add(name)
                case ast.alias():
                    defined.add(node.asname or node.name.partition(".")[0])
                case ast.FunctionDef() | ast.ClassDef() | ast.ExceptHandler():
                    defined.add(node.name or "")
        return self._read - defined


def _terms(node: ast.expr) -> list[str]:
    """The operands of some arithmetic. A factor of 2 is none: it is a radius, or both sides."""
    if not isinstance(node, ast.BinOp):
        return [ast.unparse(node)]
    terms = [*_terms(node.left), *_terms(node.right)]
    if isinstance(node.op, ast.Mult | ast.Div) and "2" in map(ast.unparse, (node.left, node.right)):
        terms.remove("2")
    return terms


def _returns(node: ast.AST) -> Iterator[ast.Return]:
    """Those of this function, and not of the functions inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, ast.FunctionDef):
            yield from _returns(child)
