"""docs/vocabulary.md is true, and the built-in tasks need nothing that it leaves out."""

import ast
import dataclasses
import graphlib
import inspect
import re
from functools import reduce

import pytest

from pytest_nurb import geometry, task
from pytest_nurb.geometry import elements, stiffness
from tests.support import ROOT

PUBLIC = {module.__name__: module for module in (task, geometry, elements, stiffness)}
NAMES = {module.__name__: module.__all__ for module in (task, elements, stiffness)}
NAMES[geometry.__name__] = [
    name for name, value in vars(geometry).items() if name[0] != "_" and not inspect.ismodule(value)
]
PAGE = (ROOT / "docs/vocabulary.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^## `([\w.]+)`$(.*?)(?=^## |\Z)", PAGE))
FOLDERS = sorted(file.parent for file in ROOT.glob("tasks/*/task.py"))

each_module = pytest.mark.parametrize("module", PUBLIC)
each_task = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def signature(function):
    found = inspect.signature(function)
    parameters = [
        each.replace(
            annotation=each.empty,
            default=round(each.default, 6) if isinstance(each.default, float) else each.default,
        )
        for each in found.parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(parameters))


def sources(folder):
    """Each module's nodes. The reference is nurb's to run, and a repair task is the package's."""
    return {
        file.stem: list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        for file in folder.glob("*.py")
        if file.stem not in ("reference", "repair")
    }


@each_module
def test_every_public_name_is_on_the_page_and_every_function_has_its_signature(module):
    for name in NAMES[module]:
        end = r"\(" if inspect.isfunction(getattr(PUBLIC[module], name)) else r"[`(]"
        assert re.search(f"`{name}{end}", SECTIONS[module]), name


@each_module
def test_every_signature_on_the_page_is_true(module):
    stated = re.findall(r"`([\w.]+)(\([^`]*\))`", SECTIONS[module])
    assert stated
    for name, parameters in stated:
        assert name.partition(".")[0] in NAMES[module]
        assert signature(reduce(getattr, name.split("."), PUBLIC[module])) == parameters, name


def test_the_page_has_all_that_a_part_can_do_and_that_an_author_gives_a_task():
    part = geometry.Part(geometry.pin((0, 0), 1, geometry.Z, geometry.Span(0, 1)))
    offered = {name for name in dir(part) if not name.startswith("_")}
    assert set(re.findall(r"`Part\.(\w+)", PAGE)) == offered - {"may_overhang", "shared"}
    fields = {field.name for field in dataclasses.fields(task.Task)}
    internal = {"base", "folder", "file", "attribute", "locator"}
    assert {name for name in fields if f"`{name}`" not in PAGE} == internal


@each_task
def test_a_task_uses_only_public_names(folder):
    for file, nodes in sources(folder).items():
        used, modules = [], {}
        for node in nodes:
            if isinstance(node, ast.Import):
                used += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                for alias in node.names:
                    if (whole := f"{node.module}.{alias.name}") in PUBLIC:
                        modules[alias.asname or alias.name] = whole
                    else:
                        used.append(whole)
        for node in nodes:
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in modules:
                used.append(f"{modules[node.value.id]}.{node.attr}")
        allowed = {f"{name}.{each}" for name, names in NAMES.items() for each in names}
        assert {name for name in used if re.match("pytest_nurb|tasks", name)} <= allowed, file


@each_task
def test_no_modules_of_a_task_import_each_other(folder):
    """Imports inside functions, and those for type checkers, count too."""
    imports = {
        file: {
            node.module or alias.name
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.level
            for alias in node.names
        }
        for file, nodes in sources(folder).items()
    }
    assert set(graphlib.TopologicalSorter(imports).static_order()) == set(imports)


@each_task
def test_no_cache_of_a_task_keeps_a_part_alive(folder):
    for nodes in sources(folder).values():
        for node in nodes:
            if isinstance(node, ast.FunctionDef) and "Part" in ast.unparse(node.args):
                assert not any("cache" in ast.unparse(each) for each in node.decorator_list)
