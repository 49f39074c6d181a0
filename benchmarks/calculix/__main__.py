"""The graders' solver against CalculiX, on plain, perforated, slotted, notched and sawn parts.

Run it from the top of the repository, as `python -m benchmarks.calculix`.
"""

import time
from typing import Annotated

import typer
from tabulate import tabulate

from benchmarks.calculix.comparison import MESHES, by_calculix, by_the_grader, faceted
from benchmarks.calculix.specimens import Specimen, record, recorded, specimens
from benchmarks.calculix.tetrahedra import INSTALLED
from benchmarks.hard_parts import builder

Names = Annotated[list[str] | None, typer.Argument(metavar="[TASK.SPECIMEN]...")]

app = typer.Typer(help=__doc__, add_completion=False)


def _chosen(names: list[str] | None) -> list[Specimen]:
    known = {str(each): each for each in specimens()}
    if unknown := [name for name in names or [] if name not in known]:
        raise typer.BadParameter(f"{unknown[0]} is not one of {', '.join(known)}")
    return [known[name] for name in names or known]


@app.command()
def solve(
    names: Names = None,
    times: Annotated[float, typer.Option(help="How many times as many elements to use.")] = 1,
) -> None:
    """Run CalculiX on two meshes of each, and write figures.tsv. Each takes a minute or two."""
    if not INSTALLED:
        raise typer.BadParameter("this needs gmsh and ccx: apt install gmsh calculix-ccx")
    with builder() as built:
        for each in _chosen(names):
            brep = built(each.instance, each.project, None)
            record(each, by_calculix(each, brep, [round(times * count) for count in MESHES]))
            typer.echo(each)


@app.command()
def compare(names: Names = None) -> None:
    """Each solver's shortfall from CalculiX's finer mesh in figures.tsv, under both loads."""
    rows = []
    with builder() as built:
        for each in _chosen(names):
            coarse, fine = recorded(each)
            part = faceted(each, built(each.instance, each.project, None))
            started = time.process_time()
            graded = by_the_grader(each, part)
            said = [
                "refused"
                if found is None
                else "{:+.1%}, {:+.1%}".format(*found / fine.movements - 1)
                for found in (coarse.movements, graded)
            ]
            rows.append([each, fine.elements, *said, time.process_time() - started])
    print(tabulate(rows, ["", "tetrahedra", "coarser mesh", "grader", "CPU-s"], floatfmt=".1f"))


app()
