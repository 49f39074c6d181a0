"""The README's table of published figures: a line for each model, over all its efforts."""

from itertools import groupby

from pytest_nurb.report.forecast import Span
from pytest_nurb.report.published import published_agents


def table() -> str:
    lines = []
    for (harness, model), group in groupby(published_agents(), lambda a: (a.harness, a.model)):
        agents = list(group)
        score = Span.of(agent.score for agent in agents)
        minutes = Span.of(agent.seconds / 60 for agent in agents)
        cells = (
            f"{model} in `{harness}`",
            f"{agents[0].effort} to {agents[-1].effort}",
            str(sum(agent.trials for agent in agents)),
            score.score,
            Span.of(agent.cost_usd for agent in agents).dollars,
            minutes.whole,
        )
        lines.append((-score.low - score.high, f"| {' | '.join(cells)} |"))
    head = "| Model | Efforts | Trials | Score | Cost of a session | Minutes |"
    return "\n".join([head, "|---|---|--:|--:|--:|--:|", *(line for _, line in sorted(lines))])


if __name__ == "__main__":
    print(table())
