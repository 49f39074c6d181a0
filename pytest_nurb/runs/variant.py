"""What `--skill`, `--nurb` and `--allow-host` change in what an agent is given."""

from dataclasses import dataclass

from pytest_nurb.files import digest
from pytest_nurb.runtime.environment import Runtime, ensure_runtime, nurb_version
from pytest_nurb.runtime.other_nurb import OtherNurb


@dataclass(frozen=True)
class Variant:
    skill_text: str | None = None
    nurb_requirement: str | None = None
    """The label of an `OtherNurb`."""
    allowed_hosts: tuple[str, ...] = ()

    @property
    def skill(self) -> str | None:
        return None if self.skill_text is None else digest(self.skill_text)

    @property
    def names(self) -> list[str]:
        """What tells its run's folder from the others."""
        hosts = [f"allows {host}" for host in self.allowed_hosts]
        changed = (self.skill and f"skill-{self.skill}", self.nurb_requirement, *hosts)
        return [each for each in changed if each]

    @property
    def nurb_version(self) -> str:
        """The pinned one's is known without checking each of its files."""
        return self.runtime().nurb_version if self.nurb_requirement else nurb_version()

    def runtime(self) -> Runtime:
        """The agent's."""
        label = self.nurb_requirement
        return OtherNurb(label).runtime() if label else ensure_runtime()
