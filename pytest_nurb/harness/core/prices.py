"""What a session's tokens cost, at the user's own price or at the list price in genai-prices."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, Self

from pytest_nurb.errors import BadInput

if TYPE_CHECKING:
    from genai_prices.types import ModelPrice

_MILLION = 1_000_000
_SHORT_PROMPT = 30_000
"""Tokens. No provider charges its rate for long prompts on one of this size."""
_DOLLARS = r"\$?(\d{1,6}(\.\d*)?|\.\d+)"


@dataclass(frozen=True)
class Tokens:
    """Named as in a row's `usage`, where `input_tokens` leaves out the cached ones."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_input_tokens: int = 0
    cache_creation_input_tokens: int = 0

    @classmethod
    def of(cls, usage: Mapping[str, float]) -> Self:
        return cls(*(int(usage.get(name, 0)) for name in cls.__dataclass_fields__))

    @property
    def prompt(self) -> int:
        return self.input_tokens + self.cache_read_input_tokens + self.cache_creation_input_tokens


class Price(Protocol):
    def cost(self, tokens: Tokens, requests: int | None) -> float:
        """In dollars, where that many requests used these tokens between them."""


@dataclass(frozen=True)
class OwnPrice:
    """Dollars for a million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float

    @classmethod
    def parse(cls, text: str) -> Self:
        figures = [each.strip() for each in text.split(",")]
        if not (2 <= len(figures) <= 4 and all(re.fullmatch(_DOLLARS, each) for each in figures)):
            raise BadInput(
                "--price must be IN,OUT or IN,OUT,READ,WRITE, in dollars for a million tokens, "
                f"such as 3,15,0.3,3.75. It is {text!r}"
            )
        rates = [float(each.removeprefix("$")) for each in figures]
        return cls(*rates, *[rates[0]] * (4 - len(rates)))

    def cost(self, tokens: Tokens, requests: int | None) -> float:
        return (
            tokens.input_tokens * self.input
            + tokens.output_tokens * self.output
            + tokens.cache_read_input_tokens * self.cache_read
            + tokens.cache_creation_input_tokens * self.cache_write
        ) / _MILLION


@dataclass(frozen=True)
class ListPrice:
    rates: "ModelPrice"

    def cost(self, tokens: Tokens, requests: int | None) -> float:
        """A long prompt costs more for each token, so a session is not priced as one request."""
        count = max(1, requests or math.ceil(tokens.prompt / _SHORT_PROMPT))
        usual = {name: total // count for name, total in vars(tokens).items()}
        last = {name: total - (count - 1) * usual[name] for name, total in vars(tokens).items()}
        return (count - 1) * self._request(Tokens(**usual)) + self._request(Tokens(**last))

    def _request(self, tokens: Tokens) -> float:
        from genai_prices import Usage

        usage = Usage(
            input_tokens=tokens.prompt,
            output_tokens=tokens.output_tokens,
            cache_read_tokens=tokens.cache_read_input_tokens,
            cache_write_tokens=tokens.cache_creation_input_tokens,
        )
        return float(self.rates.calc_price(usage)["total_price"])


def list_price(models: Iterable[str | None], url: str | None = None) -> ListPrice | None:
    """That of the first model that has one: from the provider at `url`, or else from its maker."""
    from genai_prices import Usage, calc_price  # 0.3 s, with its table

    for model in filter(None, models):
        for listing in _listings(model, url):
            try:
                found = (
                    calc_price(Usage(), listing.model, provider_api_url=listing.url)
                    if listing.url
                    else calc_price(Usage(), listing.model, provider_id=listing.provider)
                )
            except LookupError:
                continue
            return ListPrice(found.model_price)
    return None


@dataclass(frozen=True)
class _Listing:
    model: str
    provider: str | None = None
    url: str | None = None


def _listings(model: str, url: str | None) -> Iterator[_Listing]:
    # A CLI's options, as in `NAME[1m]`, are no part of the name.
    name = model.partition("[")[0].strip()
    provider, _, rest = name.partition("/")
    if url:
        yield _Listing(name, url=url)
    if rest:
        yield _Listing(rest, provider=provider)
    yield _Listing(name.rpartition("/")[2])
