"""Made-up rows for the tests of reports. No model produced them."""

import json
from itertools import count

from tests.support.batches import published_row

_sessions = count(1)


def row(score=1.0, task="cable_clip", seed=13, trial=1, **changes):
    """One of ours, of a session of its own."""
    ours = {"session_id": f"session{next(_sessions)}", "session_revision": f"{task}{seed}"}
    ours |= {"seed": seed, "score": score, "benchmark_revision": f"of-{task}", "censored": False}
    return published_row(task, trial, **ours | changes)


def rows(scores, task="cable_clip", seeds=(13,), **changes):
    return [
        row(score, task, seed, trial, **changes)
        for seed in seeds
        for trial, score in enumerate(scores, 1)
    ]


def at_levels(model, scores, seeds=range(1, 9), task="pegs", **changes):
    """With the score that `scores` gives for each level."""
    changes = {"model": model, "effort": "default"} | changes
    return [
        row(score, task, seed, level=level, session_revision=f"{level}/{seed}", **changes)
        for level, score in scores.items()
        for seed in seeds
    ]


def error(task="cable_clip", seed=13, trial=1, **changes):
    like = row(task=task, seed=seed, trial=trial)
    kept = ("task", "seed", "trial", "harness", "harness_version", "model", "effort", "session_id")
    return {name: like[name] for name in kept} | {"status": "error", "error": "429"} | changes


def run(folder, results=None, **others):
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in {"results": results, **others}.items():
        if lines is not None:
            text = "".join(json.dumps(line) + "\n" for line in lines)
            (folder / f"{name}.jsonl").write_text(text, encoding="utf-8")
    return folder
