"""What a whole race may cost, before any round has shown how close its agents are."""

from collections.abc import Iterator
from math import ceil

from pytest_nurb.counts import counted
from pytest_nurb.race.running import Race
from pytest_nurb.report.forecast import NOTHING, Forecaster, Span
from pytest_nurb.runs.reader import read_run


def describe_race(race: Race) -> Iterator[str]:
    """The least that a close race takes, and what the budget can settle if that is too much."""
    question, prices = race.question, [_price(race, label) for label in race.labels]
    each = int(question.next_round().counts.sum())
    first = sum(prices, NOTHING) * each
    price = Span(min(p.low for p in prices), max(p.high for p in prices))
    needed = max(ceil(question.sessions_if_perfect(question.margin)), each)
    whole = first + price * (needed - each)
    yield (
        f"That is only the first round. {question.PROOF} {counted(needed, 'session')} or more, "
        f"so expect the race to cost at least {whole.dollars}, depending on who wins."
    )
    budget = f"--max-cost {race.max_cost:g}"
    if race.max_cost < first.low:
        yield f"{budget} does not cover the first round, without which there is no answer."
    elif race.max_cost < whole.high:
        verb = "is" if race.max_cost < whole.low else "may be"
        yield f"{budget} {verb} too little. The race then names a favourite, and can be resumed."
        if price.high and (spare := race.max_cost - first.high) >= 0:
            sessions = each + spare // price.high
            wider = (n / 100 for n in range(ceil(100 * question.margin), 50))
            if margin := next((m for m in wider if question.sessions_if_perfect(m) <= sessions), 0):
                yield f"At the highest prices, it can settle a --margin of {margin:g} at best."


def _price(race: Race, label: str) -> Span:
    """Of a session."""
    field = race.field
    earlier = read_run(field.folder(label).path, brief=True).rows
    forecaster = Forecaster(field.agents[label].harness, earlier, field.timeout_s)
    costs = [forecaster.of(*each).cost for each in field.task_levels]
    return sum(costs, NOTHING) * (1 / len(costs))
