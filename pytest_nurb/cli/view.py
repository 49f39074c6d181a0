"""`pytest-nurb view`"""

import contextlib
import signal
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli import site
from pytest_nurb.cli.common import plain_errors
from pytest_nurb.cli.options import PoolOption, RegradedOption, WorkersOption


def view(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Runs, or a built site. Default: results."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="Default: 8642, or any that is free."),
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
    """Serve the site of some runs on 127.0.0.1, until Ctrl-C."""
    from pytest_nurb.site.building import Options, build_site
    from pytest_nurb.site.folder import is_site
    from pytest_nurb.site.serving import HOST, listen

    paths = paths or [Path("results")]
    with plain_errors(), tempfile.TemporaryDirectory(prefix="nurb-view-") as scratch:
        built = len(paths) == 1 and is_site(paths[0])
        folder = paths[0] if built else Path(scratch)
        with listen(folder, port) as server:
            # So that a kill removes the temporary site too.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            if not built:
                board = site.read_board(paths, pool_harness_versions, regraded)
                build_site(board, folder, Options(verdicts, geometry, gallery, task or (), workers))
            address = f"http://{HOST}:{server.server_port}/"
            with contextlib.suppress(KeyboardInterrupt):
                typer.echo(f"Serving at {address} until Ctrl-C")
                if browser and sys.stdout.isatty():
                    typer.launch(address)
                server.serve_forever()
