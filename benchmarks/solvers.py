"""Our Cholesky solver beside libraries, on the last system that the bracket's reference needs.

    pip install cholespy cvxopt pyamg pypardiso qdldl
    python -m benchmarks.solvers [SOLVER]...

Each solves for three loads on one thread. A library is given the sparse matrix ready made.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from typing import Annotated, Any
from unittest import mock

import numpy as np
import typer
from scipy import linalg, sparse
from tabulate import tabulate
from threadpoolctl import threadpool_limits

from benchmarks.hard_parts import builder
from pytest_nurb.geometry import Points, elements, stiffness
from pytest_nurb.geometry.brep import read_solid, to_part
from pytest_nurb.geometry.dissection import Dissection, Matrices
from pytest_nurb.geometry.elements import ELEMENT, NODES, Indices
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from tasks.shelf_bracket.layout import deflections

_MOST_ITERATIONS = 100


@dataclass(frozen=True)
class System:
    """As a `Dissection` takes it."""

    follows: sparse.csr_array
    corners: Points
    matrices: Matrices
    shares: Points
    kept: Indices
    sizes: Points

    @cached_property
    def matrix(self) -> sparse.csr_array:
        count = len(self.corners)
        local = self.matrices(np.arange(count), np.tile(np.eye(NODES), (count, 1, 1)))
        blocks = local.transpose(0, 3, 1, 4, 2).reshape(count, 3 * NODES, -1)
        apart = sparse.bsr_array((blocks, np.arange(count), np.arange(count + 1)))
        follows = sparse.kron(self.follows, sparse.eye_array(3), "csr")
        return sparse.csr_array(follows.T @ apart.tocsr() @ follows).sorted_indices()

    @cached_property
    def forces(self) -> Points:
        return np.kron((self.shares.ravel() @ self.follows)[:, None], np.eye(3))

    def rigid_movements(self) -> Points:
        """Three slides and three turns, which multigrid must be told of."""
        places = (self.corners[:, None] + self.sizes[:, None] * ELEMENT.doflocs).reshape(-1, 3)
        free = np.diff(self.follows.indptr) == 1
        nodes = np.zeros((self.follows.shape[1], 3))
        nodes[self.follows[free].indices] = places[free]
        turns = np.stack([np.cross(axis, nodes).ravel() for axis in np.eye(3)], axis=1)
        return np.asarray(np.c_[np.tile(np.eye(3), (len(nodes), 1)), turns])


def _of_the_reference() -> System:
    instance = find_task("shelf_bracket").instance(PUBLIC_SEED)
    with builder() as built:
        part = to_part(read_solid(built(instance, None, None)))
    with (
        mock.patch.object(stiffness, "Dissection", wraps=Dissection) as solver,
        mock.patch.object(stiffness, "_solved", wraps=stiffness._solved) as solved,
    ):
        deflections(part, instance.size)
    _, levels, _ = solved.call_args.args
    return System(*(*solver.call_args.args, levels.size))


def ours(system: System) -> Points:
    given = system.follows, system.corners, system.matrices, system.shares, system.kept
    dissection = Dissection(*given)
    dissection.moves(-np.eye(3))
    return -dissection.reduced.diagonal()


def superlu(system: System) -> Points:
    return _work(system, elements.solve(system.matrix, system.forces))


def banded(system: System) -> Points:
    order = sparse.csgraph.reverse_cuthill_mckee(system.matrix, symmetric_mode=True)
    lower = sparse.tril(system.matrix[order][:, order])
    bands = np.zeros(((lower.row - lower.col).max() + 1, len(order)), order="F")
    bands[lower.row - lower.col, lower.col] = lower.data
    moves = linalg.solveh_banded(bands, system.forces[order], overwrite_ab=True, lower=True)
    return _work(system, moves[order.argsort()])


def qdldl(system: System) -> Points:
    solver = import_module("qdldl").Solver(sparse.csc_matrix(system.matrix))
    return _work(system, np.transpose([solver.solve(each) for each in system.forces.T.copy()]))


def cholespy(system: System) -> Points:
    library, matrix, moves = import_module("cholespy"), system.matrix, np.empty_like(system.forces)
    given = len(moves), matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data
    library.CholeskySolverD(*given, library.MatrixType.CSR).solve(system.forces, moves)
    return _work(system, moves)


def cvxopt(system: System) -> Points:
    library, lower = import_module("cvxopt"), sparse.tril(system.matrix.T)
    matrix = library.spmatrix(lower.data, lower.row.astype(int), lower.col.astype(int))
    import_module("cvxopt.cholmod").linsolve(matrix, moves := library.matrix(system.forces))
    return _work(system, np.array(moves))


def pypardiso(system: System) -> Points:
    solver = import_module("pypardiso").PyPardisoSolver(mtype=2)
    upper = sparse.csr_matrix(sparse.triu(system.matrix))
    return _work(system, solver.solve(upper, system.forces))


def pyamg(system: System) -> Points:
    matrix: Any = sparse.bsr_matrix(system.matrix, blocksize=(3, 3))
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    solver = import_module("pyamg").smoothed_aggregation_solver(matrix, system.rigid_movements())
    solve = partial(solver.solve, tol=1e-6, maxiter=_MOST_ITERATIONS, accel="cg")
    return _work(system, np.transpose([solve(each) for each in system.forces.T]))


def _work(system: System, moves: Points) -> Points:
    return np.asarray((system.forces * moves).sum(axis=0))


_SOLVERS: dict[str, Callable[[System], Points]] = {
    each.__name__: each
    for each in (ours, cvxopt, pypardiso, banded, superlu, cholespy, qdldl, pyamg)
}
_FROM_SCIPY = {"ours", "banded", "superlu"}


def main(names: Annotated[list[str] | None, typer.Argument(metavar="[SOLVER]...")] = None) -> None:
    """Time these solvers, or else all of them."""
    if unknown := [name for name in names or [] if name not in _SOLVERS]:
        raise typer.BadParameter(f"{unknown[0]} is not one of {', '.join(_SOLVERS)}")
    for name in set(names or _SOLVERS) - _FROM_SCIPY:
        import_module(name)  # before the clock starts, and before its threads are limited
    system, rows = _of_the_reference(), []
    with threadpool_limits(1):
        truth, started = ours(system), time.process_time()
        typer.echo(f"{system.matrix.shape[0]} unknowns and {system.matrix.nnz} entries")
        typer.echo(f"Making the sparse matrix took {time.process_time() - started:.2f} CPU-seconds")
        for name in names or _SOLVERS:
            started = time.process_time()
            error = np.abs(_SOLVERS[name](system) / truth - 1).max()
            rows.append((name, time.process_time() - started, error))
    typer.echo(tabulate(rows, ["", "CPU s", "differs from ours by"], floatfmt=("", ".2f", ".0e")))


if __name__ == "__main__":
    typer.run(main)
