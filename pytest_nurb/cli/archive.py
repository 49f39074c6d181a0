"""Pack runs whole, with keys redacted, to merge or resume them on another machine."""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import argument, option
from pytest_nurb.export.archive import MAX_FILE_MB, pack


def main(
    folder: Annotated[Path, argument("DIR", "A run, or a folder of runs.")],
    out: Annotated[Path, option("FILE", "A new .tar.gz.")] = Path("results.tar.gz"),
) -> None:
    packed = pack(folder, out)
    for name in packed.left_out:
        tell("warning", f"left out {name}, which is over {MAX_FILE_MB} MB")
    typer.echo(f"Wrote {out}, with keys redacted in {len(packed.redacted)} of {packed.files} files")
