"""The time, cost and reach that a plan promises."""

from collections import Counter
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.harness import find_harness
from pytest_nurb.report.forecast import Forecaster, Span
from pytest_nurb.report.plan import AgentPlan, describe_agent, describe_sweep, describe_total
from pytest_nurb.report.power import what_it_can_detect
from pytest_nurb.report.published import SOURCE, published_agents
from pytest_nurb.report.task_level import TaskLevel

TASKS = [each.task for each in published_agents()[0].tasks]
LOCAL = "http://localhost:8000/v1"


def row(task="leg_cup", seconds=100, cost=2.0, cap=3600, level=None):
    usage = {} if cost is None else {"total_cost_usd": cost}
    timing = {"harness_s": seconds, "timeout_s": cap, "censored": seconds >= cap}
    return SimpleNamespace(task=task, level=level, usage=usage, **timing)


def forecaster(model="opus", effort="high", rows=(), harness="claude", cap=3600, **options):
    return Forecaster(find_harness(harness)(model, effort, **options), rows, cap)


def plan(*agent, tasks=TASKS, **options):
    steps = {TaskLevel(task): Counter(run=3) for task in tasks}
    return AgentPlan("agent", steps, forecaster(*agent, **options))


def total(*plans, workers=1, budget=None):
    return "\n".join(describe_total(plans, workers, 3600, budget))


def test_a_new_user_gets_the_published_figures_of_their_agent_and_their_source():
    # The source's lines for claude-opus-5 at high effort: $13.97 and 3677 s over the six tasks.
    said = total(mine := plan(), workers=3)
    assert "Expect about 1 hour and 1 minute (at most 6 hours) and $41.91." in said
    assert SOURCE.credit in said
    assert what_it_can_detect(18) in said
    table = "\n".join(describe_agent(mine))
    assert "18 published trials of claude-opus-5, in claude at high effort" in table
    [cup] = [line.split() for line in table.splitlines() if line.startswith("leg_cup")]
    assert cup[4:] == ["0:05:47", "$1.50", "published", "runs", "1.00"]


def test_with_no_effort_the_range_is_that_of_the_model_s_efforts():
    assert forecaster(effort=None).of("bit_block").cost.dollars == "$0.68 to $1.87"


def test_an_unlisted_model_or_task_gets_a_range_and_no_score():
    new = forecaster("claude-opus-9")
    assert new.of("pole_rest").cost.dollars == "$0.07 to $5.73"
    assert "No run of claude-opus-9 is published" in " ".join(new.remarks(TASKS))
    assert forecaster().of("board_case").cost == Span(1.23, 4.02)
    assert "No published trial is of board_case" in " ".join(forecaster().remarks(["board_case"]))
    assert new.published_score(TASKS) is forecaster().published_score(["board_case"]) is None


def test_own_rows_win():
    mine = forecaster(rows=[row(), row(seconds=300, cost=4), row("bit_block", 50, 3)])
    assert (mine.of("leg_cup").seconds, mine.of("leg_cup").cost) == (Span(200, 200), Span(3, 3))
    assert (mine.of("pole_rest").seconds.low, mine.of("pole_rest").cost.low) == (150, 3)
    assert list(mine.remarks(TASKS)) == []


def test_rows_with_no_cost_give_the_time_alone():
    cup = (mine := forecaster(rows=[row(cost=None)])).of("leg_cup")
    assert (cup.seconds.high, cup.cost.high) == (100, 1.5)
    assert next(mine.remarks(TASKS)).startswith("The cost goes by 18 published trials")


def test_a_smoke_run_under_a_short_cap_is_no_guide():
    assert forecaster(rows=[row(seconds=1, cost=0.01, cap=1)]).of("leg_cup").seconds.low == 347


def test_a_model_that_costs_nothing_is_not_quoted_a_price():
    def cost(**options):
        return forecaster("mine", None, harness="api", **options).of("leg_cup").cost.high

    assert cost(base_url=LOCAL) == cost(base_url="https://example.com/v1", price="0,0") == 0
    assert cost(base_url=LOCAL, price="1,2") > 0
    assert total(plan(None, None, harness="reference")).endswith("no model, and cost nothing.")


def test_a_sweep_shares_its_budget_and_that_sets_the_gap():
    plans = plan(), plan("fable", "low")
    assert [line.split()[3] for line in describe_sweep(plans)[0].splitlines()[2:]] == [
        "$41.91",
        "$31.98",
    ]
    assert "36 sessions would run" in total(*plans)
    assert "--max-cost" not in total(*plans, budget=74)
    assert f"more --seeds. {what_it_can_detect(36)}" in total(*plans, budget=148)
    said = total(*plans, budget=37)
    assert "pays for about 18 of them" in said
    assert what_it_can_detect(9) in said


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.sampled_from(["opus", "haiku", "nobody's", None]),
    st.sampled_from(["low", "xhigh", None]),
    st.lists(st.sampled_from([*TASKS, "own"]), unique=True),
    st.floats(1, 4000),
    st.none() | st.floats(0, 200),
)
def test_any_plan_has_figures_within_its_cap(model, effort, tasks, cap, budget):
    mine = plan(model, effort, tasks=tasks, cap=cap)
    for each in mine.forecasts.values():
        assert 0 < each.seconds.low <= each.seconds.high <= cap
        assert 0 < each.cost.low <= each.cost.high
    assert "unknown" not in "".join([*describe_agent(mine), total(mine, budget=budget)])


def test_a_level_goes_by_its_own_rows_or_by_those_of_the_next_levels():
    rows = [row("pegs", cost=cost, level=level) for level, cost in ((1, 1), (1, 3), (3, 8))]
    mine = forecaster(rows=rows)
    costs = [mine.of("pegs", level).cost.dollars for level in (1, 2, 3, 4)]
    assert costs == ["$2.00", "$2.00 to $8.00", "$8.00", "$8.00"]
    steps = {TaskLevel("pegs", level): Counter(run=1) for level in range(1, 6)}
    said = "\n".join(describe_agent(AgentPlan("agent", steps, mine)))
    assert "Expect more for pegs levels 4-5" in said
