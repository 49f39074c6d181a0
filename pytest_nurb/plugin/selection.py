"""Which stages `-m` chooses.

pytest would keep or drop a whole trial. So each trial carries only the markers of the stages
that the expression holds for, and asserts just those.
"""

import ast
from collections.abc import Set

from pytest_nurb.grading.grade import STAGES, Stage


def chosen_stages(expression: str, task_markers: Set[str]) -> list[Stage]:
    try:
        tree = ast.parse(expression.strip() or "True", mode="eval").body
    except SyntaxError:
        return list(STAGES)  # pytest reports a bad expression itself
    return [stage for stage in STAGES if _holds(tree, {*task_markers, stage, "parametrize"})]


def _holds(node: ast.expr, markers: Set[str]) -> bool:
    match node:
        case ast.BoolOp(op=ast.And(), values=values):
            return all(_holds(value, markers) for value in values)
        case ast.BoolOp(values=values):
            return any(_holds(value, markers) for value in values)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return not _holds(operand, markers)
        case ast.Name(id=name):
            return name in markers
    return isinstance(node, ast.Constant)
