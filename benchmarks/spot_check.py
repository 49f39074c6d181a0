"""Simulate spot-checks of honest and planted submissions, and print how each ends.

python benchmarks/spot_check.py [--repeats 400] [--seed 0]
"""

import argparse
import json
import tempfile
import timeit
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit
from tabulate import tabulate

from pytest_nurb.report.tiers import SPOT_CHECK, content_digest, evidence_folder, tier_of
from pytest_nurb.submissions.spot_check.match import Claim, Match, Numbers, Verdict

TASKS = 6
ROUNDS = 30
# In log-odds of a perfect score.
_TASK_EFFECTS = np.linspace(-1.5, 1.5, TASKS)
# A seed's effect on one task, and on all tasks alike. The test does not allow for the second.
_SEED_SD, _SHARED_SD = 1.4, 0.5
_ZEROS, _PARTIAL = 0.2, (4, 2)


@dataclass(frozen=True)
class Model:
    """Scores 1.0, or fails: a fifth of the time with 0, and otherwise with anything between."""

    skill: float

    @classmethod
    def with_mean(cls, mean: float) -> "Model":
        nodes, weights = np.polynomial.hermite_e.hermegauss(31)
        failed = (1 - _ZEROS) * _PARTIAL[0] / sum(_PARTIAL)

        def excess(skill: float) -> float:
            odds = skill + _TASK_EFFECTS[:, None] + np.hypot(_SEED_SD, _SHARED_SD) * nodes
            perfect = np.average(expit(odds).mean(axis=0), weights=weights)
            return float(perfect + (1 - perfect) * failed - mean)

        return cls(brentq(excess, -15, 15))

    def scores(self, rng: np.random.Generator, seeds: int, trials: int = 1) -> Numbers:
        """By seed, task and trial."""
        shape = (seeds, TASKS, trials)
        odds = self.skill + _TASK_EFFECTS[:, None] + rng.normal(0, _SEED_SD, (seeds, TASKS, 1))
        odds += rng.normal(0, _SHARED_SD, (seeds, 1, 1))
        failures = rng.beta(*_PARTIAL, shape) * (rng.random(shape) > _ZEROS)
        return np.where(rng.random(shape) < expit(odds), 1.0, failures)


def claim_of(scores: Numbers) -> Claim:
    return Claim.of({str(task): dict(enumerate(scores[:, task].tolist())) for task in range(TASKS)})


def check(claim: Claim, model: Model, rng: np.random.Generator) -> tuple[Verdict, int]:
    """Look after every round, and stop at the first verdict, as the command does."""
    match = Match(claim)
    for rounds, scores in enumerate(model.scores(rng, ROUNDS), 1):
        match.add(scores.ravel())
        if (verdict := match.judge().verdict) != "inconclusive":
            return verdict, rounds
    return "inconclusive", ROUNDS


# What the rows show, the true mean, and the submission's seeds and trials.
CASES = [
    ("honest", 0.95, 0.95, 3, 1),
    ("honest", 0.86, 0.86, 1, 1),
    ("honest", 0.86, 0.86, 1, 3),
    ("honest", 0.86, 0.86, 3, 1),
    ("honest", 0.86, 0.86, 10, 1),
    ("honest", 0.65, 0.65, 1, 1),
    ("honest", 0.65, 0.65, 10, 1),
    ("all 1.0", 1.0, 0.6, 1, 3),
    ("all 1.0", 1.0, 0.6, 3, 1),
    ("all 1.0", 1.0, 0.85, 3, 1),
    ("all 1.0", 1.0, 0.85, 10, 1),
    ("all 1.0", 1.0, 0.93, 10, 1),
    ("a better model's", 0.95, 0.65, 3, 1),
    ("a better model's", 0.95, 0.65, 10, 1),
    ("a worse model's", 0.6, 0.9, 10, 1),
]


def time_tiers() -> str:
    """A submission of 18 transcripts of 200 kB, before and after it is validated."""
    with tempfile.TemporaryDirectory() as scratch:
        (run := Path(scratch, "submissions/run")).mkdir(parents=True)
        for number in range(18):
            (run / f"{number}.txt").write_bytes(b"%0199d\n" % number * 1000)
        times = {tier_of(run): min(timeit.repeat(lambda: tier_of(run), number=1, repeat=20))}
        evidence_folder(run).mkdir(parents=True)
        record = {"verdict": "validated", "content": content_digest(run)}
        (evidence_folder(run) / SPOT_CHECK).write_text(json.dumps(record))
        times[tier_of(run)] = min(timeit.repeat(lambda: tier_of(run), number=1, repeat=20))
    return ", ".join(f"{tier} {seconds * 1000:.2f} ms" for tier, seconds in times.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, lines = np.random.default_rng(options.seed), []
    for rows, shown, true, seeds, trials in CASES:
        model, source = Model.with_mean(true), Model.with_mean(shown) if shown < 1 else Model(99)
        claims = (claim_of(source.scores(rng, seeds, trials)) for _ in range(options.repeats))
        ends = [check(claim, model, rng) for claim in claims]
        counts = Counter(verdict for verdict, _ in ends)
        decided = [rounds for verdict, rounds in ends if verdict != "inconclusive"]
        verdicts: list[Verdict] = ["validated", "disputed", "inconclusive"]
        lines.append(
            [
                rows if rows in ("honest", "all 1.0") else f"{rows} ({shown})",
                f"{true:.2f}",
                f"{seeds} × {trials}",
                *(f"{counts[verdict] / options.repeats:.1%}" for verdict in verdicts),
                f"{median(decided):g}" if decided else "",
            ]
        )
    headers = ["Rows", "True mean", "Seeds × trials", "Validated", "Disputed", "Inconclusive"]
    print(tabulate(lines, [*headers, "Median rounds"], "github", disable_numparse=True))
    print(f"\nReading a tier: {time_tiers()}")


if __name__ == "__main__":
    main()
