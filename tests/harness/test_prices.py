"""The cost of a session, and the options that say where it goes and who pays."""

import subprocess
import sys

import pytest
from genai_prices import Usage, calc_price
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.errors import BadInput
from pytest_nurb.harness import Trace, find_harness
from pytest_nurb.harness.core.base_url import checked_base_url
from pytest_nurb.harness.core.prices import Tokens, list_price
from pytest_nurb.runs.rows import Session
from pytest_nurb.trial.coordinator import SharedState

Codex = find_harness("codex")
USAGE = vars(Tokens(1000, 200, 30_000, 4000))
TIERED = "gemini-3.1-pro-preview"


def settled(harness, usage=USAGE, **fields):
    harness.account(trace := Trace(usage=dict(usage), **fields))
    return trace.usage.get("total_cost_usd"), trace.cost_basis


@pytest.mark.parametrize(
    ("asked", "resolved"),
    [
        ("claude-sonnet-4-5", None),
        ("anthropic/claude-sonnet-4-5", None),
        ("my-gateway/Claude-Sonnet-4-5", None),
        ("sonnet", "claude-sonnet-4-5-20250929[1m]"),
        ("claude-sonnet-4-5[effort=high]", "A name for display"),
        ("gpt-4o", "claude-sonnet-4-5"),
    ],
)
def test_tokens_get_the_list_price_with_the_cache_at_its_own_rates(asked, resolved):
    rates = calc_price(Usage(), "claude-sonnet-4-5").model_price
    kinds = rates.input_mtok, rates.output_mtok, rates.cache_read_mtok, rates.cache_write_mtok
    each = [float(getattr(rate, "base", rate)) for rate in kinds]
    dollars = sum(rate * count for rate, count in zip(each, USAGE.values(), strict=True)) / 1e6
    assert settled(Codex(asked), model=resolved) == (pytest.approx(dollars), "estimate")


def test_a_providers_own_price_comes_before_the_makers():
    theirs = calc_price(Usage(input_tokens=1000), "openai/gpt-oss-120b", provider_id="groq")
    at_groq = list_price(["openai/gpt-oss-120b"], "https://api.groq.com/openai/v1")
    assert at_groq.rates == list_price(["groq/openai/gpt-oss-120b"]).rates == theirs.model_price
    assert at_groq.rates != list_price(["openai/gpt-oss-120b"]).rates


def test_only_a_long_prompt_has_the_long_prompts_price():
    million, harness = {"input_tokens": 1_000_000}, Codex(TIERED)
    rate = calc_price(Usage(), TIERED).model_price.input_mtok
    short, long = float(rate.base), float(rate.tiers[0].price)
    assert settled(harness, million | {"num_turns": 20})[0] == pytest.approx(short)
    assert settled(harness, million)[0] == pytest.approx(short)
    assert settled(harness, million | {"num_turns": 2})[0] == pytest.approx(long)
    uneven = [Tokens(100_000), Tokens(900_000)]
    assert settled(harness, million, requests=uneven)[0] == pytest.approx(0.1 * short + 0.9 * long)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.builds(Tokens, *[st.integers(0, 10**12)] * 4), st.none() | st.integers(0, 10**9))
def test_at_a_flat_price_the_number_of_requests_changes_nothing(tokens, requests):
    price = list_price(["gpt-4o"])
    assert price.cost(tokens, requests) == pytest.approx(price.cost(tokens, 1))


@pytest.mark.parametrize(
    ("price", "dollars"),
    [("1,10", 0.037), ("1,10,0.1", 0.01), (" $1, $10., .1, 2 ", 0.014), ("0,0", 0)],
)
def test_the_users_price_comes_before_any_other(price, dollars):
    usage = USAGE | {"total_cost_usd": 9}
    assert settled(Codex("gpt-4o", price=price), usage) == (pytest.approx(dollars), "price")


def test_a_reported_cost_stands_and_an_unknown_one_stays_unknown():
    assert settled(Codex("gpt-4o"), USAGE | {"total_cost_usd": 9}) == (9, "reported")
    assert settled(Codex("gpt-4o", price="1,1"), {"total_cost_usd": 9}) == (9, "reported")
    assert settled(Codex("nobodys-model")) == (None, None)
    assert settled(Codex("gpt-4o", price="1,1"), {"num_turns": 3}) == (None, None)


def test_a_budget_is_refused_only_where_no_price_can_be_known():
    for harness in (Codex("gpt-4o"), Codex("nobodys-model", price="0,0")):
        harness.check_budget()
    with pytest.raises(BadInput, match=r"no price is known for nobodys-model\. Give --price"):
        Codex("nobodys-model").check_budget()
    with pytest.raises(BadInput, match="no --model is named"):
        find_harness("cursor")().check_budget()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        *(
            ("codex", {"price": bad}, "--price must be IN,OUT")
            for bad in ("", "3", "1,2,3,4,5", "-1,2", "nan,1", "1,inf", "1e99,1", "1;2", "1,,2")
        ),
        ("reference", {"price": "1,2"}, "takes no --price"),
        ("claude", {"base_url": "http://localhost:8000"}, "is for --harness api"),
        ("command", {"command": "true", "base_url": "http://localhost:8000"}, "--harness api"),
        ("claude", {"pay_with": "card"}, "must be key or subscription"),
        ("command", {"command": "true", "pay_with": "key"}, "takes no --pay-with key"),
        ("reference", {"pay_with": "subscription"}, "takes no --pay-with subscription"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(name, options, message):
    with pytest.raises(BadInput, match=message):
        find_harness(name)(**options)


@pytest.mark.parametrize(
    "url",
    [
        *("http://me:hunter2@localhost/v1", "http://localhost/v1?key=hunter2", "hunter2:8000"),
        *("ftp://hunter2", "http:///hunter2", "http://hunter2:99999", "http://hunter2:0", ""),
        *("http://[hunter2", "http://hunter2/a b", "http://hunter2/a\nb"),
    ],
)
def test_a_bad_address_is_refused_and_never_repeated(url):
    with pytest.raises(BadInput, match="--base-url") as refused:
        checked_base_url(url)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    "url", [" HTTP://LocalHost:80/v1/ ", "http://localhost:80/v1/chat/completions"]
)
def test_an_address_has_one_spelling(url):
    assert checked_base_url(url) == "http://localhost:80/v1"


@pytest.mark.slow
def test_the_table_of_prices_loads_only_when_one_is_wanted():
    code = "import sys, pytest_nurb.plugin.settings; sys.exit('genai_prices' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(("price", "goes_on"), [(None, False), ("1,1", True), ("100,0", False)])
def test_a_budget_counts_a_session_that_had_no_cost_at_the_price_given_since(price, goes_on):
    coordinator = SharedState(None, print, 0, 0, 1).add("a", Codex("unlisted", price=price))
    coordinator.record(Session.model_construct(session_id="s", usage=USAGE))
    assert (coordinator.admit("next") is None) == goes_on
