"""The agent CLIs on this machine, and the models and efforts that each offers."""

import contextlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness.core.agent_cli import AgentCli, Models
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.payment import PayerNotChosen
from pytest_nurb.submissions.paid_runs.rounds import check_ready

_API = "For a model with no CLI, give --harness api."
_EFFORTS = ("minimal", "low", "medium", "high", "xhigh", "max")


@dataclass(frozen=True)
class Found:
    name: str
    version: str = ""
    problem: str | None = None


class Menu:
    """What a CLI offers. Any other model may be typed, and the run's own checks judge it."""

    def __init__(self, kind: type[AgentCli]) -> None:
        self._kind = kind
        self._listed: Models = {}
        # Another version of the CLI may list them in another way.
        with contextlib.suppress(BadInput, ValueError, LookupError):
            self._listed = kind.models()

    @property
    def models(self) -> list[str]:
        return list(self._listed)

    def efforts(self, model: str) -> list[str]:
        if (listed := self._listed.get(model)) is not None:
            return list(listed)
        known = _EFFORTS if self._kind.efforts is None else self._kind.efforts
        return [effort for effort in known if self._takes(model, effort)]

    def _takes(self, model: str, effort: str) -> bool:
        with contextlib.suppress(BadInput):
            return bool(self._kind(model, effort))
        return False


def find_agents() -> list[Found]:
    """Those that are installed. Raises `BadInput` unless one of them is ready."""
    agents = [kind for name in harness_names() if issubclass(kind := find_harness(name), AgentCli)]
    kinds = [kind for kind in agents if not kind.takes_base_url]
    if not (installed := [kind for kind in kinds if shutil.which(kind.program_name)]):
        ways = (f"  {kind.name}: {kind.install_help}" for kind in kinds)
        raise BadInput(
            "\n".join(["no agent CLI is on PATH. Install one, and log in:", *ways, _API])
        )
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(_examine, installed))
    if all(each.problem for each in found):
        problems = (f"  {each.problem}" for each in found)
        raise BadInput("\n".join(["no agent CLI is ready:", *problems, _API]))
    return [
        *found,
        *(Found(kind.name, "any model behind an API") for kind in agents if kind not in kinds),
    ]


def ways_to_pay(harness: Harness) -> dict[str, str]:
    """What each value of --pay-with would charge, if the user has to choose between them."""
    try:
        harness.payer()
    except PayerNotChosen as error:
        return {each.way: each.description for each in error.choices if not each.problem}
    return {}


def _examine(kind: type[AgentCli]) -> Found:
    try:
        if not kind.needs_model:
            return Found(
                kind.name, check_ready(kind(pay_with=next(iter(ways_to_pay(kind())), None)))
            )
        return Found(kind.name, kind.version())
    except (BadInput, MeasurementFailed) as error:
        return Found(kind.name, problem=str(error))
