"""Which trials a merged run still lacks, and whose they were to run."""

from collections.abc import Iterable, Iterator, Sequence

from pytest_nurb.counts import counted, first_few
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.shards import Shard, ShardNote

_SHOWN = 6


def joined(notes: Iterable[ShardNote]) -> list[ShardNote]:
    """One note for each way that trials were divided, with every shard that has come."""
    seen: dict[tuple[int, tuple[Key, ...]], set[int]] = {}
    for note in notes:
        division = note.count, tuple(sorted(note.trials))
        seen.setdefault(division, set()).update([note.index, *note.indexes])
    return [
        ShardNote(index=max(indexes), count=count, indexes=sorted(indexes), trials=list(trials))
        for (count, trials), indexes in sorted(seen.items())
    ]


def had_no_share(notes: Sequence[ShardNote]) -> bool:
    return bool(notes) and not any(
        Shard(index, note.count).share(note.trials)
        for note in joined(notes)
        for index in note.indexes
    )


def gaps(missing: set[Key], ungraded: set[Key], notes: Sequence[ShardNote]) -> Iterator[str]:
    if ungraded:
        yield f"{counted(ungraded, 'session')} finished, with no grade: {_names(ungraded)}"
    left = missing - ungraded
    for note in notes:
        # With more shards than trials, the rest have no share.
        for index in range(1, min(note.count, 2 * len(note.trials)) + 1) if left else ():
            shard = Shard(index, note.count)
            if own := shard.share(note.trials) & left:
                state = "has no score for" if index in note.indexes else "is missing, with"
                yield f"shard {shard} {state} {counted(own, 'trial')}: {_names(own)}"
                left -= own
    if left:
        yield f"no score for {counted(left, 'trial')}: {_names(left)}"


def _names(keys: set[Key]) -> str:
    return ", ".join(first_few(sorted(keys), _SHOWN))
