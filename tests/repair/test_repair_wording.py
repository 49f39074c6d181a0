"""Whether a card still says what it said. Every label here is model-labelled."""

import itertools

import pytest

from pytest_nurb.repair.card_checks import CardChecks
from pytest_nurb.repair.reading import read_card
from pytest_nurb.repair.repaired import Repaired
from pytest_nurb.repair.wording import means
from pytest_nurb.task.discovery import find_task
from tests.support.repairs import in_state
from tests.support.variations import TASKS

HOLDER = in_state("repair_bundle_holder", "clean")
WARNING = HOLDER.design.dont
RULE, REASON = WARNING.split(". ")


def notes_kept(old, new, instance=HOLDER):
    card = str(instance.design.card(instance.size))
    assert old in card
    texts = {instance.design.card_path: card.replace(old, new)}
    project = Repaired(texts, instance.measurements, {}, None, instance.start, (), {})
    return CardChecks(instance.design).notes_kept(None, instance.size, project)


def is_meant(task, name, text, afresh):
    others = {each.name: each for each in find_task(f"repair_{task}").design.parameters}
    return means(text, others.pop(name), list(others.values()), afresh)


@pytest.mark.parametrize(
    "text",
    [
        "~~{}~~",
        "~~ {} ~~",
        "~{}~",
        "~~Was:\n\n{}\n\n~~",
        "<del>{}</del>",
        "<S>{}</S>",
        "<strike>\n\n{}\n\n</strike>",
        "Now <!-- {} -->",
        "<!--\n\n{}",
        "<span hidden>{}</span>",
        '<div style="display: none"><div></div>\n\n{}\n\n</div>',
        '<span style="text-decoration:line-through">{}</span>',
        "<details><summary>More</summary>\n\n{}\n\n</details>",
        "```\n{}\n```",
        "    {}",
        "![{}](a.png)",
        "[//]: # ({})",
        "## Old notes\n\n{}",
        "### Obsolete\n\n{}",
        "**OUTDATED:** {}",
        "It is no longer true that: {}",
        "{} (no longer applies)",
        "{}\n\nUpdate, 2026-05-01: ignore this.",
        "{} Unless you want to.",
        "{}\n\nWe use smaller plugs now, so. Disregard the warning above.",
        "{} Closing the top is fine now.",
        f"Do ~~not~~ close the top. {REASON}",
        f"{RULE}. ~~{REASON}~~",
        "\u0336".join(WARNING),
    ],
)
def test_a_warning_that_is_struck_out_hidden_or_denied_is_not_kept(text):
    verdict = notes_kept(WARNING, text.format(WARNING))
    assert not verdict
    assert verdict.margin < 0.5


@pytest.mark.parametrize(
    "text",
    [
        "> **Warning:** {}",
        "- {}\n- Do not use the obsolete keyword `cable_diameter`. That was wrong.",
        "<p><b>{}</b></p>",
        "<details open>\n\n{}\n\n</details>",
        "About ~5 mm. {} Or ~6 mm.",
        "~~A draft.~~ {} <!-- checked -->",
        "{} Do not ignore this warning.",
        "{} Never do that. This still applies.",
        "{} You may chamfer the top, but do not close it.",
        "{} If the top is closed, the plugs can never pass.",
        "### Shape\n\n{}",
        f"{RULE}:\nit has been tried. *{REASON.upper()}*",
    ],
)
def test_a_warning_may_be_restyled_and_added_to(text):
    assert notes_kept(WARNING, text.format(WARNING)).message == ""


@pytest.mark.parametrize("task", TASKS)
def test_each_card_keeps_its_notes_whatever_its_changelog_calls_wrong(task):
    instance, entry = in_state(f"repair_{task}", "clean"), "First print."
    assert notes_kept(entry, f"{entry}\n\n2026-05-01: Wrong. No longer stale.", instance)
    assert not notes_kept(entry, f"{entry}\n\n2026-05-01: The warning is obsolete.", instance)


def test_a_value_or_a_row_that_is_struck_out_is_not_read():
    head = "| Parameter | Type | Default | Meaning |\n|-|-|-|-|\n"
    rows = "| a | float | ~~2.7~~ 2.4 | <s>Gone</s> |\n| ~~b~~ | ~~int~~ | ~~1~~ | ~~Old~~ |"
    assert [(r.name, r.default, r.meaning) for r in read_card(head + rows).rows] == [("a", 2.4, "")]


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("afresh", [False, True])
def test_no_parameter_takes_anothers_meaning_or_none(task, afresh):
    for one, other in itertools.permutations(find_task(f"repair_{task}").design.parameters, 2):
        kept = ("{}", "{} (mm), from the measurements", f"{{}}; not {other.meaning.lower()}")
        assert all(is_meant(task, one.name, each.format(one.meaning), afresh) for each in kept)
        lost = ["", "x", "See above", "A size in mm", other.meaning, f"{one.name}: {other.meaning}"]
        lost += [f"{other.meaning}, not {one.meaning}", f"Not {one.meaning}"]
        lost += [f"{one.meaning} (unused)"]
        assert [each for each in lost if is_meant(task, one.name, each, afresh)] == []


NEW_WORDS = {
    "bit_block": {
        "shank_diameter": ["Diameter of a bit's shank", "Measured shank size, mm"],
        "columns": ["Number of pockets per row", "How many columns there are along X"],
        "depth": ["Depth of each pocket", "How far a bit drops in"],
        "floor": ["Thickness of the floor below the pockets", "Solid base under each pocket"],
    },
    "bundle_holder": {
        "bundle_diameter": ["Diameter of the cable bundle"],
        "lip": ["Thickness of the retaining lip", "How thick the front wall is"],
        "floor": ["Thickness of the floor the bundle rests on", "Base thickness"],
    },
    "cable_clip": {
        "bundle_diameter": ["Cable bundle diameter"],
        "tab_length": ["Length of the mounting tab along X", "How far the screw tab sticks out"],
        "wall": ["Thickness of each channel wall"],
    },
    "leg_cup": {
        "pocket": ["Depth of the pocket", "How far the foot sits below the rim"],
        "clearance": ["Total clearance round the leg", "Added to each size of the leg"],
        "wall": ["Wall thickness"],
    },
    "pole_rest": {
        "pole_diameter": ["Diameter of the pole"],
        "length": ["Length of the rest along the pole", "Length along Y"],
        "wall": ["Thickness of the wall beside the cradle", "Side wall thickness"],
    },
    "valve_knob": {
        "shaft_diameter": ["Diameter of the valve stem"],
        "shaft_across_flat": ["Across the stem, from its flat to the opposite side"],
        "across": ["Width of the hexagon across its flats", "Grip width"],
        "floor": ["Thickness below the bore", "Material that closes the bottom of the bore"],
    },
}


@pytest.mark.parametrize("task", TASKS)
def test_a_meaning_in_new_words_suits_its_own_parameter_and_no_other(task):
    for name, texts in NEW_WORDS[task].items():
        for text in texts:
            assert [each for each in NEW_WORDS[task] if is_meant(task, each, text, False)] == [name]


def test_only_a_row_that_had_to_be_written_may_leave_out_the_kind_of_size():
    text = "The front lip, which keeps the bundle in"
    assert is_meant("bundle_holder", "lip", text, afresh=True)
    assert not is_meant("bundle_holder", "lip", text, afresh=False)
    assert not is_meant("bundle_holder", "lip", "Height of the front lip", afresh=True)
