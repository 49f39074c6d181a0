"""The workers that `--tx` asks for, and which of them are on other machines."""

from collections import Counter

import pytest
from execnet import XSpec
from xdist.workermanage import parse_tx_spec_config  # type: ignore[import-untyped]

from pytest_nurb.errors import BadInput


def read_specs(config: pytest.Config) -> list[XSpec]:
    try:
        specs = [XSpec(text) for text in parse_tx_spec_config(config)]
    except (ValueError, AttributeError) as error:
        raise BadInput(f"--tx: {error}") from error
    if not all(spec.popen or spec.ssh or spec.socket or spec.vagrant_ssh for spec in specs):
        raise BadInput("--tx must be ssh=HOST, socket=HOST:PORT or popen")
    sockets = Counter(spec.socket for spec in specs if spec.socket and not spec.installvia)
    if shared := [address for address, count in sockets.items() if count > 1]:
        raise BadInput(f"the socket server at {shared[0]} takes one worker. Start one for each")
    return specs


def is_remote(spec: XSpec) -> bool:
    return bool(not spec.popen or spec.via or spec.chdir)


def name_of(spec: XSpec) -> str:
    """Not the whole spec, whose `env:` may hold a key."""
    return str(spec.socket or spec.ssh or spec.vagrant_ssh or spec.via or spec.chdir or "popen")
