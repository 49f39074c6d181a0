"""The options that choose an agent, and the file that lists several."""

import difflib
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from pytest_nurb.errors import BadInput
from pytest_nurb.inputs import read_input

MOST_AGENTS = 100
_SWEPT = ("model", "effort")
_LISTS = (*_SWEPT, "allow_host")


class AgentOptions(BaseModel):
    """As the user wrote them. Each is named as pytest's option is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    harness: str
    model: str | None = None
    effort: str | None = None
    agent_command: str | None = None
    base_url: str | None = None
    price: str | None = None
    pay_with: str | None = None
    skill: str | None = None
    nurb: str | None = None
    allow_host: tuple[str, ...] = ()


def is_agents_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def swept(given: Mapping[str, Any]) -> list[AgentOptions]:
    """An agent for each model at each effort."""
    models, efforts = (dict.fromkeys(given.get(name) or [None]) for name in _SWEPT)
    _check_count(len(models) * len(efforts))
    pairs = product(models, efforts)
    return [AgentOptions(**{**given, "model": model, "effort": effort}) for model, effort in pairs]


def read_agents_file(path: Path, defaults: Mapping[str, Any]) -> list[AgentOptions]:
    """`defaults` holds for each agent that does not say otherwise."""
    try:
        tables = tomllib.loads(read_input(path, most_mb=1))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not valid TOML: {error}") from None
    agents: list[AgentOptions] = []
    for number, table in enumerate(_agent_tables(path, tables), 1):
        try:
            agents += swept({**defaults, **_options(table, path.absolute().parent)})
        except BadInput as error:
            raise BadInput(f"{path}, agent {number}: {error}") from None
        _check_count(len(agents))
    if not agents:
        raise BadInput(f'{path} lists no agent. Write [[agent]], and under it harness = "claude"')
    return agents


def _check_count(agents: int) -> None:
    if agents > MOST_AGENTS:
        raise BadInput(f"that is more than the limit of {MOST_AGENTS} agents")


def _agent_tables(path: Path, tables: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for name, listed in tables.items():
        each = listed if isinstance(listed, list) else [listed]
        if name.lower() not in ("agent", "agents") or not all(isinstance(t, dict) for t in each):
            raise BadInput(f"{path}: {name!r} is out of place. Begin each agent with [[agent]]")
        yield from each


def _options(table: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for key, value in table.items():
        if (name := _name(key)) in options:
            raise BadInput(f"{key} is given twice")
        if name == "price" and isinstance(value, list):
            value = ",".join(map(str, value))
        values = value if name in _LISTS and isinstance(value, list) else [value]
        if not (values and all(isinstance(each, str) and each.strip() for each in values)):
            lists = ", or a list of such" * (name in _LISTS)
            raise BadInput(f"{key} must be text in quotes{lists}, not {value!r}")
        texts = [each.strip() for each in values]
        options[name] = texts if name in _LISTS else texts[0]
    if "harness" not in options:
        raise BadInput('it needs a harness, such as harness = "claude"')
    options["harness"] = options["harness"].lower()
    if skill := options.get("skill"):
        options["skill"] = str(folder / Path(skill).expanduser())
    if (nurb := options.get("nurb")) and (folder / nurb).exists():
        options["nurb"] = str(folder / nurb)
    return options


def _name(key: str) -> str:
    name = key.strip().lower().replace("-", "_")
    name = "agent_command" if name == "command" else name
    if name in AgentOptions.model_fields:
        return name
    known: Sequence[str] = [each.replace("_", "-") for each in AgentOptions.model_fields]
    near = difflib.get_close_matches(name, known, n=1)
    advice = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(known)}"
    raise BadInput(f"unknown key {key!r}. {advice}")
