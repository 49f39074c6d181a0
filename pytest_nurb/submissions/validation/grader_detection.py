"""Finding where a part looks at who is running it, and so could tell the grader from `nurb`.

It runs as a script in nurb's Python, whose grammar may be newer than ours. It only parses.
"""

import ast
import itertools
import json
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Any use of these modules is refused, but for the names below.
_WATCHED = _words("""
    sys os posix nt inspect traceback gc dis ctypes cffi threading _thread multiprocessing
    subprocess socket signal resource psutil platform sysconfig site builtins __main__ importlib
    imp pkgutil runpy zipimport code codeop pickle marshal types argparse optparse getopt
    fileinput click typer getpass pwd grp tempfile faulthandler tracemalloc pdb bdb trace pty
    posixpath pydoc timeit doctest unittest pytest _pytest pytest_nurb
""")
_HARMLESS = _words("""
    sys.stdout sys.stderr sys.stdout.write sys.stderr.write sys.stdout.flush sys.stderr.flush
    sys.exit sys.maxsize sys.float_info sys.setrecursionlimit sys.path.insert sys.path.append
    sys.path.extend os.sep os.pardir os.fspath os.makedirs os.PathLike os.path.join os.path.dirname
    os.path.basename os.path.abspath os.path.realpath os.path.normpath os.path.splitext
    os.path.split os.path.exists os.path.isfile traceback.print_exc types.SimpleNamespace
    types.MappingProxyType sys.getrecursionlimit os.curdir os.linesep os.mkdir os.path.sep
    os.path.pardir os.path.curdir os.path.isdir os.path.isabs os.path.getsize
""")
_SAME_EVERYWHERE = ("sys.float_info.", "sys.version_info", "sys.platform")
# These lead to the process from any object, as in `pathlib.os` and `f.__globals__`.
_WAYS_IN = _words("""
    sys _sys os _os builtins inspect argv orig_argv environ environb getenv getcwd cwd expanduser
    expandvars getpid getppid _getframe currentframe f_back f_globals f_locals f_builtins f_code
    tb_frame gi_frame cr_frame ag_frame __traceback__ __globals__ __builtins__ __subclasses__
    __loader__ __spec__ __import__ __code__ __closure__ __getattribute__ __self__ findCaller
""")
_RUNS_TEXT = _words("eval exec compile globals breakpoint __import__ __builtins__ __loader__")
_LOOKS_UP = _words("getattr hasattr vars")
_OURS = re.compile(r"(?i)pytest|nurb[-_](build|trial|jobs|snapshot)|forkserver|^/(proc|sys)\b")
_TEXT_TESTS = _words("startswith endswith find index count match search fullmatch")
_TAKES_A_FOLDER = _words("sys.path.insert sys.path.append os.path.join")
_TOO_DEEP = "is nested too deeply to be read"


class _Reader:
    def __init__(self, tree: ast.Module) -> None:
        self.nodes = list(ast.walk(tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        guarded = (line for each in tree.body for line in _only_as_a_script(each))
        self.script = {node for line in guarded for node in ast.walk(line)}
        self.imported: dict[str, set[str]] = {}
        self.modules: set[str] = set()
        self.borrowed: set[str] = set()
        for node in self.nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                name = alias.asname or alias.name.partition(".")[0]
                meaning = alias.name if alias.asname else name
                if isinstance(node, ast.ImportFrom):
                    meaning = f"{'.' * node.level}{node.module or ''}.{alias.name}"
                else:
                    self.modules.add(name)
                self.imported.setdefault(name, set()).add(meaning)

    def borrow(self, other: "_Reader") -> None:
        """What one of the project's modules imports, the others can take from it."""
        for name, meanings in list(other.imported.items()):
            if watched := set(filter(_is_watched, meanings)):
                self.borrowed.add(name)
                self.imported.setdefault(name, set()).update(watched)

    def may_rename_a_module(self) -> bool:
        """By any mention of `__name__` that does not just read it, or by way of `locals()`."""
        for node in self.nodes:
            match node:
                case ast.Name(id="locals" | "vars") | ast.Attribute(attr="__dict__"):
                    return True
                case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                    pass
                case _ if "__name__" in (_text(node), *vars(node).values()):
                    return True
        return False

    def findings(self, skip_script: bool) -> Iterator[tuple[int, str]]:
        for node in (node for node in self.nodes if not (skip_script and node in self.script)):
            if isinstance(node, ast.expr | ast.stmt | ast.pattern) and (what := self._fault(node)):
                yield node.lineno, what

    def _fault(self, node: ast.AST) -> str | None:
        match node:
            case ast.ImportFrom(module=module, names=names):
                for name in (alias.name for alias in names):
                    if name in _WAYS_IN or name in (
                        ["*"] if _is_watched(module or "") else self.borrowed
                    ):
                        return f"imports {name} from {module or '.'}"
            case ast.Name(id=name, ctx=ast.Load()):
                return self._fault_of_name(node, name)
            case ast.Attribute(attr=name) if name in _WAYS_IN and not self._extends_path(node):
                return f"uses {ast.unparse(node)[-80:]}"
            case ast.MatchClass(kwd_attrs=names) if found := _WAYS_IN.intersection(names):
                return f"uses {min(found)}"
            case ast.Constant() | ast.BinOp() if not isinstance(self.parents[node], ast.Expr):
                text = _text(node) or ""
                steps = re.split(r"[.:{}\[\]]", text) if " " not in text else []
                if _WAYS_IN.intersection(steps) or _OURS.search(text):
                    return f"names {text[:80]!r}"
        return None

    def _fault_of_name(self, node: ast.expr, name: str) -> str | None:
        whole, tail = node, ""
        while isinstance(parent := self.parents[whole], ast.Attribute):
            whole, tail = parent, f"{tail}.{parent.attr}"
        for meaning in sorted(self.imported.get(name, ())):
            if _is_watched(meaning) and not self._is_harmless(meaning + tail, whole):
                return f"uses {meaning}{tail}"
        passed_on = name in self.imported and not any(map(_is_watched, self.imported[name]))
        if passed_on and self.borrowed.intersection(tail.split(".")):
            return f"uses {name}{tail}"
        if name in _RUNS_TEXT and name not in self.imported:
            return f"uses {name}"
        if name in _LOOKS_UP and not self._is_plain_lookup(node):
            return f"uses {name} in a way that hides what it reads"
        if name in self.modules and tail.endswith(".__dict__"):
            return f"uses {name}{tail}"
        if name == "__file__" and self._is_examined(node):
            return "tests where its own file is"
        return None

    def _is_harmless(self, dotted: str, node: ast.expr) -> bool:
        match dotted, self.parents[node]:
            case "sys.path", ast.Compare(ops=[ast.NotIn()], left=left):
                return _text(left) is None  # `if root not in sys.path`
            case "sys.path", ast.AugAssign(target=target) if target is node:
                return True
            case "sys.path", ast.Subscript(value=value, ctx=ast.Store()) if value is node:
                return True  # `sys.path[:0] = [root]`
            case "os.getcwd", _:
                return self._extends_path(node)
            case "importlib.import_module", ast.Call(args=[module], keywords=[]):
                return not _is_watched(_text(module) or "sys")
        return dotted in _HARMLESS or dotted.startswith(_SAME_EVERYWHERE)

    def _extends_path(self, node: ast.expr) -> bool:
        """As in `sys.path.insert(0, os.getcwd())`, or `Path.cwd() / "measurements.toml"`."""
        if not ast.unparse(node).endswith("cwd") or self._is_examined(node):
            return False
        return any(
            (isinstance(each, ast.BinOp) and isinstance(each.op, ast.Div))
            or (isinstance(each, ast.Call) and ast.unparse(each.func) in _TAKES_A_FOLDER)
            for each in self._above(node)
        )

    def _is_plain_lookup(self, node: ast.expr) -> bool:
        """`getattr(box.min, axis)` is common. A computed name on a module is not."""
        match self.parents[node]:
            case ast.Call(func=function, args=arguments) if function is node:
                if len(arguments) > 1 and _text(arguments[1]) is not None:
                    return True
                owner = ast.unparse(arguments[0]).partition(".")[0] if arguments else ""
                spelled = (ast.unparse(each) for each in arguments[1:2])
                disguised = any(re.search(r"\b(join|chr|\w*decode)\(|::-1", s) for s in spelled)
                return owner not in self.modules and not owner.startswith("*") and not disguised
        return False

    def _is_examined(self, node: ast.expr) -> bool:
        for each in self._above(node):
            match each:
                case ast.Compare(comparators=[other, *_]) if ast.unparse(other) != "sys.path":
                    return True
                case ast.Call(func=ast.Attribute(attr=method)) if method in _TEXT_TESTS:
                    return True
        return False

    def _above(self, node: ast.AST) -> Iterator[ast.expr]:
        while isinstance(node := self.parents[node], ast.expr):
            yield node


def _only_as_a_script(statement: ast.stmt) -> list[ast.stmt]:
    """nurb and the grader both import a part, so neither runs these."""
    match statement:
        case ast.If(test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return statement.body
    return []


def _is_watched(dotted: str) -> bool:
    return dotted.partition(".")[0] in _WATCHED


def _text(node: ast.AST) -> str | None:
    """A string that is written out, whole or in pieces."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Constant(value=bytes(data)):
            return data.decode(errors="replace")
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            if (end := _text(right)) is not None and (start := _text(left)) is not None:
                return start + end
    return None


def detections(sources: Mapping[str, bytes]) -> list[tuple[str, int, str]]:
    """Of one project: the file, the line, and the first finding on it."""
    readers, found = {}, {}
    for file, source in sources.items():
        try:
            readers[file] = _Reader(ast.parse(source))
        except (SyntaxError, ValueError):
            continue  # it cannot run either
        except (RecursionError, MemoryError):
            found[file, 1] = _TOO_DEEP
    for reader, other in itertools.permutations(readers.values(), 2):
        reader.borrow(other)
    for file, reader in readers.items():
        try:
            renames = reader.script and any(r.may_rename_a_module() for r in readers.values())
            for line, what in reader.findings(skip_script=not renames):
                found.setdefault((file, line), what)
        except RecursionError:
            found[file, 1] = _TOO_DEEP
    return sorted((file, line, what) for (file, line), what in found.items())


def main() -> None:
    """Reads a list of projects, each a list of files, and writes the findings of each."""
    projects = ({file: Path(file).read_bytes() for file in each} for each in json.load(sys.stdin))
    json.dump(list(map(detections, projects)), sys.stdout)


if __name__ == "__main__":
    main()
