"""The checks that a card is true of its part, and still says what it said."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pytest_nurb.geometry import HOLDS, PLAY, Axis, Part, Verdict, all_of, fault
from pytest_nurb.repair.card import Card, Extents, ParameterRow, same
from pytest_nurb.repair.design import Design
from pytest_nurb.repair.reading import read_card
from pytest_nurb.repair.repaired import Repaired, off_by, slip
from pytest_nurb.repair.wording import means, permitting, says, sentences_of, taken_back, words_of
from pytest_nurb.task.delivery import NotBuilt, Rebuild, Value

MAX_CALLS = 12
VOLUME_SHARE = 0.005


@dataclass(frozen=True)
class CardChecks:
    design: Design

    def notes_kept(self, part: Part, size: Any, project: Repaired) -> Verdict:
        sections, verdicts = self._card(project).prose, []
        for heading, was in self.design.prose.items():
            # Sentence by sentence, so that one may be added between two.
            text, sentences = sections.get(words_of(heading), ""), sentences_of(was)
            for sentence in sentences:
                lost = self._fault(f"{sentence!r} under {heading!r}", "it gone, hidden or reworded")
                verdicts.append(HOLDS if says(text, sentence) else lost)
            # A changelog has good reason to call things wrong.
            if denial := taken_back(text, () if heading == "Changelog" else sentences):
                verdicts.append(
                    self._fault(f"the notes under {heading!r} to stand", f"{denial!r:.80}")
                )
        if permission := permitting("\n".join(sections.values()), self.design.dont):
            verdicts.append(self._fault("the warning to stand", f"{permission!r:.80}"))
        share = 1 / (1 + sum(not each for each in verdicts))
        return replace(all_of(verdicts), margin=share).fatal()

    def card_parameters(self, part: Part, size: Any, project: Repaired) -> Iterator[Verdict]:
        rows, has = self._card(project).rows, project.parameters[Rebuild()]
        true = {row.name: row for row in self.design.card(size).rows}
        if not rows:
            yield self._fault("a table of parameters", "none")
        for row in (row for row in rows if row.name not in has):
            yield slip(self._fault("only the part's parameters", f"a row for {row.name[:80]!r}"))
        for name, parameter in has.items():
            listed = [row for row in rows if row.name == name]
            afresh = name not in true or project.start.got_wrong(true[name])
            if len(listed) != 1:
                verdict = self._fault(f"one row for {name[:80]}", str(len(listed)))
                yield slip(verdict) if listed or afresh else verdict
            for row in listed:
                if row.kind != parameter.kind:
                    yield slip(self._fault(f"{name} to be {parameter.kind}", repr(row.kind[:80])))
                if not same(parameter.default, row.default):
                    expected = f"the default of {name} to be {parameter.default}"
                    verdict = self._fault(expected, str(row.default))
                    yield slip(off_by(verdict, parameter.default, row.default))
                yield self._meaning(row, afresh)
        yield HOLDS

    def card_examples(self, part: Part, size: Any, project: Repaired) -> Iterator[Verdict]:
        card = self._card(project)
        for problem in card.unreadable:
            yield self._fault("examples and variants that can be run", problem)
        if not card.examples:
            yield self._fault("a table of examples", "none")
        if (count := len(card.calls)) > MAX_CALLS:
            yield self._fault(f"at most {MAX_CALLS} examples and variants", str(count))
            return
        for example in card.examples:
            if example.function != self.design.name:
                yield self._fault(f"a call of {self.design.name}", str(example))
            about = f"the example {example}"
            yield from self._builds(about, example.values, project, example.extents)
        for name, values in card.variants.items():
            yield from self._builds(f"the variant {name[:80]}", values, project)
        for line in card.auto_lines:
            about = f"the AUTO block's line for {(line.variant or 'the part')[:80]}"
            if line.variant and line.variant not in card.variants:
                yield self._fault("no such line, as there is no such variant", about)
            values = card.variants.get(line.variant or "", {})
            yield from self._builds(about, values, project, line.extents, line.volume)
        yield HOLDS

    def _meaning(self, row: ParameterRow, afresh: bool) -> Verdict:
        others = {each.name: each for each in self.design.parameters}
        if (own := others.pop(row.name, None)) is None:  # `parameters_kept` refuses a new one
            return HOLDS
        if means(row.meaning, own, list(others.values()), afresh):
            return HOLDS
        found = repr(row.meaning[:80]) if row.meaning else "none"
        return self._fault(f"{row.name} to mean {own.meaning!r}", found)

    def _card(self, project: Repaired) -> Card:
        return read_card(project.texts.get(self.design.card_path, ""))

    def _fault(self, expected: str, found: str) -> Verdict:
        return fault(expected, found, None, self.design.card_path)

    def _builds(
        self,
        what: str,
        values: Mapping[str, Value],
        project: Repaired,
        extents: Extents | None = None,
        volume: float | None = None,
    ) -> Iterator[Verdict]:
        try:
            built = project.part_at(Rebuild.calling(values))
        except NotBuilt as why:
            yield self._fault(f"{what} to build", str(why))
            return
        for axis, stated in zip(Axis, extents or (), strict=False):
            if abs((true := built.box.along(axis).size) - stated) > PLAY:
                expected = f"{what} to state the built {true:.2f} along {axis.name}"
                yield off_by(self._fault(expected, f"{stated}"), true, stated)
        if volume is not None and abs(volume - built.volume) > VOLUME_SHARE * built.volume:
            expected = f"{what} to state the built {built.volume:.1f} mm³"
            yield off_by(self._fault(expected, f"{volume}"), built.volume, volume)
