"""The peer's published parts, from a cold start, with each side pinned to one core."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from benchmarks.speed.setting import Checkout, Sample, Setting, run
from benchmarks.targets import Figure
from pytest_nurb.files import read_text


@dataclass(frozen=True)
class _Graded:
    seconds: float
    verdicts: dict[Sample, dict[str, Any]]


def batch(setting: Setting) -> Iterator[Figure]:
    if not (peer := setting.peer):
        return
    samples = setting.published()
    sides = {"ours": setting.ours} | ({"95637ef": setting.release} if setting.release else {})
    # To install and compile, and to bring the files into memory.
    _by_peer(setting, peer, samples[:1])
    for side in sides.values():
        _batch(setting, side, samples[:3])
    # By turns, so that all meet the same machine. The peer grades each part once.
    by_peer, by_side = [], {name: list[_Graded]() for name in sides}
    for turn in range(setting.repeats):
        by_peer.append(_by_peer(setting, peer, samples[turn :: setting.repeats]))
        for name, side in sides.items():
            by_side[name].append(_batch(setting, side, samples))
    peer_s = sum(each.seconds for each in by_peer)
    theirs = {sample: said for each in by_peer for sample, said in each.verdicts.items()}
    cut_short = [each for each in samples if str(theirs[each]["error"]).startswith("timeout")]
    yield Figure(f"The peer on its {len(samples)} parts, s", peer_s)
    yield Figure("- parts on which it gave up after its 60 s", len(cut_short))
    for name, runs in by_side.items():
        seconds = median(each.seconds for each in runs)
        yield Figure(f"batch --workers 1, {name}, s", seconds)
        yield Figure("- times the peer", peer_s / seconds, at_least=20 if name == "ours" else None)

    finished = [each for each in samples if each not in cut_short]
    moved = [str(each) for each in finished if theirs[each]["score"] != each.published_score]
    yield Figure.none_of("The peer's scores that are not those it published", moved)
    # The sides have checks of their own, so only the gate is the same.
    others = [theirs, *(runs[0].verdicts for runs in by_side.values())]
    gated = [str(each) for each in finished if len({one[each]["built"] for one in others}) > 1]
    yield Figure.none_of("Parts that build on one side only", gated)
    ours = [*by_side["ours"], _batch(setting, setting.ours, samples, plain=False)]
    differ = [str(s) for s in samples if any(e.verdicts[s] != ours[0].verdicts[s] for e in ours)]
    yield Figure.none_of("Our grades that differ between runs, or with all cores and cache", differ)


def _by_peer(setting: Setting, peer: Checkout, samples: Sequence[Sample]) -> _Graded:
    seconds, verdicts = 0.0, {}
    for sample in samples:
        given = f"{sample.project}/parts/{sample.task}.py", peer.folder / "tasks" / sample.task
        scorer = peer.python, "-m", "nurb_evals.grade"
        ran = run(*scorer, *given, sample.seed, folder=setting.scratch, pinned=True)
        seconds += ran.seconds
        verdicts[sample] = json.loads(ran.output)
    return _Graded(seconds, verdicts)


def _batch(
    setting: Setting, side: Checkout, samples: Sequence[Sample], plain: bool = True
) -> _Graded:
    folder = setting.folder()
    entries = [
        {"task_id": each.task, "seed": each.seed, "candidate": str(each.project), "run": number}
        for number, each in enumerate(samples)
    ]
    (folder / "parts.json").write_text(json.dumps(entries), encoding="utf-8")
    options = ["--out", "out", "--workers", "1", *["--no-cache"] * (plain and side == setting.ours)]
    command = side.python.with_name("pytest-nurb"), "batch", "parts.json", *options
    seconds = run(*command, folder=folder, pinned=plain).seconds
    scores = [json.loads(read_text(file)) for file in folder.glob("out/jobs/*/SCORE.json")]
    return _Graded(seconds, {samples[each["run"]]: each | {"seconds": 0} for each in scores})
