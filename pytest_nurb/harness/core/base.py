"""What every harness is asked, and what it reports."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, InitVar, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base_url import checked_base_url
from pytest_nurb.harness.core.host import BLANK_HOST, HOST, Host
from pytest_nurb.harness.core.logins import can_be_renewed
from pytest_nurb.harness.core.prices import ListPrice, OwnPrice, Price, Tokens, list_price
from pytest_nurb.harness.core.supervisor import Exit
from pytest_nurb.harness.core.trace import Recording, Trace
from pytest_nurb.harness.core.workplace import Launch, Workplace

if TYPE_CHECKING:
    from pytest_nurb.task import Instance

DEFAULT = "default"
WAYS_TO_PAY = ("key", "subscription")
Role = Literal["model", "command", "reference"]


@dataclass(frozen=True)
class Harness(ABC):
    required: ClassVar[tuple[str, ...]] = ("name",)
    """The attributes that have no default."""
    name: ClassVar[str]
    role: ClassVar[Role] = "model"
    """Whose work its rows are: a model's, that of a command which a user typed, or the task's."""
    adapter_version: ClassVar[int] = 1
    """Raise it when the launch changes, or the way that a session's ending is read."""
    free: ClassVar[bool] = False
    """Whether a session costs nothing, so that an outdated one can simply be replaced."""
    reports_cost: ClassVar[bool] = False
    model_aliases: ClassVar[Sequence[str]] = ()
    """Labels, such as `default`, that a session resolves to a model with a list price."""
    ways_to_pay: ClassVar[Sequence[str]] = ()
    """The values of --pay-with that it can honour."""
    takes_base_url: ClassVar[bool] = False
    has_events: ClassVar[bool] = False
    """Whether its transcript tells the model's answers and tool calls from everything else."""
    max_skill_bytes: ClassVar[int | None] = None

    model: str | None = None
    effort: str | None = None
    command: str | None = None
    _: KW_ONLY
    base_url: str | None = None
    price: str | None = None
    pay_with: str | None = None
    host: Host = field(default=HOST, compare=False, repr=False)
    checked: InitVar[bool] = True

    def __post_init__(self, checked: bool) -> None:
        if checked:
            self._check_server_and_payment()
            self.check_options()

    def _check_server_and_payment(self) -> None:
        if self.base_url is not None:
            if not self.takes_base_url:
                raise BadInput(f"--base-url is for --harness api, not {self.name}")
            checked_base_url(self.base_url)
        if self.price is not None:
            if self.free:
                raise BadInput(f"{self.name} uses no tokens, so it takes no --price")
            OwnPrice.parse(self.price)
        if self.pay_with not in (None, *WAYS_TO_PAY):
            raise BadInput(f"--pay-with must be {' or '.join(WAYS_TO_PAY)}, not {self.pay_with!r}")
        if self.pay_with not in (None, *self.ways_to_pay):
            raise BadInput(f"{self.name} takes no --pay-with {self.pay_with}. Leave that out")

    @classmethod
    def placeholder(cls, host: Host = HOST) -> Self:
        """One with no real model, for whatever does not depend on the model."""
        return cls("<provider>/<model>", "<effort>", "<command>", host=host, checked=False)

    @classmethod
    def launch_data(cls) -> dict[str, Any]:
        """How it starts an agent, as JSON data that is the same on every machine."""
        from pytest_nurb.harness.core.launch_data import describe_launch  # it loads numpy

        launch = cls.placeholder(BLANK_HOST).launch
        return {
            "sandboxed": describe_launch(launch, sandboxed=True),
            "unconfined": describe_launch(launch, sandboxed=False),
        }

    @classmethod
    def stored_trace(cls, record: Path) -> Trace:
        """What an attempt's transcript says by itself, with no exit status to go by."""
        return cls.placeholder().trace(Recording(record, record / "home", Exit(1, 0)))

    def check_options(self) -> None:
        """Raises `BadInput` if it does not take this model, effort or command."""
        if self.command is not None:
            raise BadInput(f"--agent-command is for --harness command, not {self.name}")

    @property
    def model_label(self) -> str:
        return self.model or DEFAULT

    @property
    def effort_label(self) -> str:
        return self.effort or DEFAULT

    @property
    def login_help(self) -> str:
        return "Log in again"

    def inputs(self, instance: "Instance") -> list[str]:
        """Whatever else decides what a session does, besides `launch_data`."""
        return []

    def endpoints(self) -> Sequence[str]:
        """All that a sandboxed session can reach: URLs, hosts or `*.domain`. The model's first."""
        return ()

    def payer(self) -> str | None:
        """What its sessions are charged to. Raises `BadInput` if the user has yet to choose."""
        return None

    def check_budget(self) -> None:
        """Raises `BadInput` if its sessions' cost could not be known."""
        known = self.reports_cost or self.free or self.model_label in self.model_aliases
        if not (known or self.price or self.list_price()):
            which = f"no price is known for {self.model}" if self.model else "no --model is named"
            raise BadInput(
                f"--max-cost cannot be kept: {self.name} reports no cost, and {which}. "
                "Give --price IN,OUT, in dollars for a million tokens"
            )

    def list_price(self, resolved_model: str | None = None) -> ListPrice | None:
        return list_price([resolved_model, self.model])

    def account(self, trace: Trace) -> None:
        """Settle a finished trace's cost, and say where that came from."""
        has_tokens = Tokens.of(trace.usage) != Tokens()
        if has_tokens and self.price:
            _charge(trace, OwnPrice.parse(self.price), "price")
        elif "total_cost_usd" in trace.usage:
            trace.cost_basis = "reported"
        elif has_tokens and (listed := self.list_price(trace.model)):
            _charge(trace, listed, "estimate")

    def login_files(self) -> dict[Path, str]:
        """Where the user's login may be, and where each file belongs in a throwaway home."""
        return {}

    def logins(self) -> dict[Path, str]:
        return {own: name for own, name in self.login_files().items() if own.is_file()}

    def renews_login(self) -> bool:
        """Whether sessions that start together might each spend the same refresh token."""
        return any(map(can_be_renewed, self.logins()))

    def check(self, workplace: Workplace) -> None:  # noqa: B027 - most have nothing to check
        """Raises `BadInput`, saying how to fix it, if a session could not start. Spends nothing."""

    @abstractmethod
    def version(self) -> str:
        """Raises `BadInput`, saying how to install it, if the agent is missing."""

    @abstractmethod
    def launch(self, workplace: Workplace) -> Launch:
        """Write the files that the agent needs, and say how to start it. Starts nothing."""

    def run(self, instance: "Instance", workplace: Workplace) -> Exit:
        return workplace.run(self.launch(workplace))

    @abstractmethod
    def trace(self, recording: Recording) -> Trace: ...


def _charge(trace: Trace, price: Price, basis: str) -> None:
    if trace.requests:
        cost = sum(price.cost(request, 1) for request in trace.requests)
    else:
        cost = price.cost(Tokens.of(trace.usage), int(trace.usage.get("num_turns", 0)) or None)
    trace.usage.pop("total_cost_usd", None)
    trace.spend(total_cost_usd=cost)
    trace.cost_basis = basis
