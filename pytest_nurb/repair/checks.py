"""What a repair adds to the base task's checks: a true card, and nothing lost."""

from collections.abc import Mapping, Sequence
from typing import Any

from pytest_nurb.geometry import POLISH
from pytest_nurb.repair.card_checks import MAX_CALLS, VOLUME_SHARE, CardChecks
from pytest_nurb.repair.design import SMALLER, Design
from pytest_nurb.repair.part_checks import PartChecks
from pytest_nurb.repair.reading import MAX_CHARACTERS, read_card
from pytest_nurb.task import Check, Probe
from pytest_nurb.task.delivery import Rebuild
from pytest_nurb.task.measurements import FILENAME

_SENTENCES = {
    "shape_kept": f"Apart from what a mend needs and any allowed polish, up to {POLISH}, the part "
    "keeps its shape. It heeds the card's warning.",
    "parameters_kept": "The part keeps its parameters, types and defaults, and gains none. Where "
    "the card gives another default, the part's stands, unless it is what breaks a requirement; "
    "then the card's does.",
    "parameters_work": f"Each parameter does its job at other values, from {SMALLER:.1f} smaller "
    "(if no stated minimum forbids that) to somewhat larger than the card's.",
    "measurements_kept": f"Each entry of `{FILENAME}` stays as it is, and a parameter that has one "
    "reads its default from it.",
    "calls_kept": "Each example and variant in the card stays, with its name and values; correct a "
    "keyword that the part lacks. Each that sets a value changes the part, which meets the "
    "requirements of a rebuilt part (below), with those values for the stated ones.",
    "notes_kept": "The card's prose stays in plain view under its headings. You may add to it, but "
    "not take any back.",
    "card_parameters": "The card's table of parameters keeps its columns, and has exactly one row "
    "for each parameter, with the true type, default and meaning. Keep a right meaning's words.",
    "card_examples": "The table of examples keeps its columns. Each is a call with keywords and "
    "plain values that builds one solid of the stated size, and each variant builds one solid. An "
    f"AUTO block (`nurb card`), if any, has true sizes, and volumes within {VOLUME_SHARE:.1%}. The "
    f"card has at most {MAX_CALLS} examples and variants, and {MAX_CHARACTERS:,} characters.",
}


def repair_checks(design: Design) -> list[Check]:
    """None is a function, since a brick can come with a true card."""
    groups = PartChecks(design), CardChecks(design)
    return [
        Check(
            name,
            sentence,
            next(getattr(group, name) for group in groups if hasattr(group, name)),
            weight=2,
            probed=False,
            whole_project=True,
            role="preference" if name == "card_examples" else "soundness",
        )
        for name, sentence in _SENTENCES.items()
    ]


def rebuilds(
    design: Design, size: Any, probes: Sequence[Probe], texts: Mapping[str, str]
) -> list[Rebuild]:
    theirs = read_card(texts.get(design.card_path, "")).calls[:MAX_CALLS]
    ours = [*design.card(size).calls, *design.other_values(size, probes)]
    calls = [*map(design.rebuild, ours), *map(Rebuild.calling, theirs)]
    return list(dict.fromkeys([design.remeasuring(size), *calls]))
