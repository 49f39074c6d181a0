"""Reading the skill, the nurb and the hosts that an agent is given."""

from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.inputs import read_input
from pytest_nurb.runs.variant import Variant
from pytest_nurb.runtime.other_nurb import find_nurb
from pytest_nurb.trial.agent_options import AgentOptions
from pytest_nurb.trial.isolation import allowed_hosts

_LONGEST_KIB = 256


def read_variant(options: AgentOptions, harness: Harness, here: Path) -> Variant:
    file = options.skill
    skill = None if file is None else read_skill(here / Path(file).expanduser())
    nurb = None if options.nurb is None else find_nurb(options.nurb, here)
    given = skill or ""
    if nurb and skill is None:
        if not (own := nurb.runtime().skill).is_file():
            raise BadInput(f"{nurb.label} ships no nurb/agents.md. Give its skill with --skill")
        given = read_skill(own)
    size = len(given.encode())
    if (most := harness.max_skill_bytes) and size > most:
        raise BadInput(
            f"{harness.name} reads only {most} bytes of a skill, and this one has {size}"
        )
    hosts = allowed_hosts(options.allow_host)
    return Variant(skill, nurb.label if nurb else None, hosts)


def read_skill(path: Path) -> str:
    if not path.is_file():
        fault = "it is not a file" if path.exists() else "there is no such file"
        raise BadInput(f"--skill {path}: {fault}")
    if path.stat().st_size > _LONGEST_KIB * 1024:
        raise BadInput(f"the skill {path} is over the limit of {_LONGEST_KIB} KiB")
    # An editor's last newline must not cost a run of its own.
    text = read_input(path, most_mb=1).strip()
    if not text:
        raise BadInput(f"the skill {path} is empty. To measure no skill, give it a title alone")
    return f"{text}\n"
