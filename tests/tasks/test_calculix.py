"""Our solver against what CalculiX found, which is in benchmarks/calculix/figures.tsv."""

import pytest

from benchmarks.calculix.comparison import MESHES, by_calculix, by_the_grader, faceted
from benchmarks.calculix.specimens import recorded, specimens
from benchmarks.calculix.tetrahedra import INSTALLED
from pytest_nurb.geometry.movements import SOLVER_ERROR

SPECIMENS = {str(each): each for each in specimens()}
QUICK = {"shelf_bracket.notched"}


def built(grader, specimen):
    with grader.borrow() as worker:
        (solid,) = worker.build(specimen.instance, specimen.project)
    return solid.brep


@pytest.mark.parametrize("name", SPECIMENS)
def test_calculix_has_converged(name):
    coarse, fine = recorded(SPECIMENS[name])
    assert fine.elements > 1.4 * coarse.elements
    assert coarse.movements == pytest.approx(fine.movements, rel=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=() if name in QUICK else pytest.mark.thorough) for name in SPECIMENS],
)
def test_the_grader_is_within_its_stated_error_of_calculix(grader, name):
    specimen = SPECIMENS[name]
    part, (coarse, fine) = faceted(specimen, built(grader, specimen)), recorded(specimen)
    assert part.volume == pytest.approx(fine.volume, abs=2), "the table is of another part"
    # CalculiX errs on the stiff side too. This allows it as much again as its last mesh gained.
    truth = 2 * fine.movements - coarse.movements
    errors = by_the_grader(specimen, part) / truth - 1
    assert -SOLVER_ERROR / 100 < errors.min() <= errors.max() < 0


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.skipif(not INSTALLED, reason="needs gmsh and ccx")
def test_calculix_still_finds_what_the_table_records(grader):
    specimen = SPECIMENS["shelf_bracket.truss"]
    (found,) = by_calculix(specimen, built(grader, specimen), [MESHES[0] // 2])
    assert found.movements == pytest.approx(recorded(specimen)[-1].movements, rel=0.01)
