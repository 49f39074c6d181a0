"""Serve the site of some runs on 127.0.0.1, until Ctrl-C."""

import sys
import tempfile
import threading
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli import site
from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import PoolOption, RegradedOption, WorkersOption, argument, option
from pytest_nurb.cli.reading import read_some
from pytest_nurb.report.board import Board
from pytest_nurb.site.building import Options, write_site
from pytest_nurb.site.folder import is_site
from pytest_nurb.site.serving import HOST, listen
from pytest_nurb.submissions.paid_runs.signals import on_stop


def main(
    paths: Annotated[
        list[Path] | None, argument("[PATH]...", "Runs, or a built site. Default: results.")
    ] = None,
    port: Annotated[
        int | None, option("N", "Default: 8642, or any that is free.", min=0, max=65535)
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser, if run in a terminal.")] = True,
    verdicts: site.VerdictsOption = None,
    geometry: site.GeometryOption = True,
    gallery: site.GalleryOption = True,
    task: site.TasksOption = None,
    pool_harness_versions: PoolOption = False,
    regraded: RegradedOption = False,
    workers: WorkersOption = None,
) -> None:
    paths = paths or [*filter(Path.exists, [Path("results")])]
    if not paths:
        tell("note", "there is no results/ here, so the site has only results from elsewhere")
    # So that a kill removes the temporary site too.
    with on_stop(), tempfile.TemporaryDirectory(prefix="nurb-view-") as scratch:
        built = len(paths) == 1 and is_site(paths[0])
        folder = paths[0] if built else Path(scratch)
        with listen(folder, port) as server:
            serving = threading.Thread(target=server.serve_forever, daemon=True)

            def serve() -> None:
                serving.start()
                address = f"http://{HOST}:{server.server_port}/"
                typer.echo(f"Serving at {address} until Ctrl-C")
                if browser and sys.stdout.isatty():
                    typer.launch(address)

            try:
                if built:
                    serve()
                else:
                    board = Board(read_some(paths, regraded, whole=True), pool_harness_versions)
                    options = Options(verdicts, geometry, gallery, task or (), workers)
                    write_site(board, folder, options, when_usable=serve)
                serving.join()
            except KeyboardInterrupt:
                if not serving.ident:  # once it is serving, that is how it ends
                    raise
