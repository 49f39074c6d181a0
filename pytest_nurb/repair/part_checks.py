"""The checks that a repair lost nothing of the part: its shape, parameters and measurements."""

import math
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pytest_nurb.geometry import HOLDS, Axis, Part, Verdict, all_of, fault
from pytest_nurb.repair.card import call, same, same_values
from pytest_nurb.repair.design import SMALLER, Design
from pytest_nurb.repair.reading import read_card
from pytest_nurb.repair.repaired import Repaired, off_by, slip
from pytest_nurb.task import Check, Instance, Probe
from pytest_nurb.task.delivery import NotBuilt, Rebuild, Value
from pytest_nurb.task.measurements import FILENAME

Values = Mapping[str, Value]


@dataclass(frozen=True)
class PartChecks:
    design: Design

    def shape_kept(self, part: Part, size: Any, project: Repaired) -> Iterator[Verdict]:
        design, start = self.design, project.start
        if design.heeded:
            heeded = Check("heeded", "", design.heeded).judge(part, size, project.measurements)
            yield _about("the card's warning", heeded).fatal()
        if design.shape:
            values = self._own_defaults(size, project)
            yield design.shape.kept_by(part, design.at(size, values), start.script_fault)
        elif not start.script_fault:
            # The base task gives the whole shape, so whatever it fails now was lost.
            names = (each.name for each in design.base.checks if each.probed)
            yield from (_about(n, project.failed[n]) for n in names if n in project.failed)
        yield HOLDS

    def parameters_kept(self, part: Part, size: Any, project: Repaired) -> Iterator[Verdict]:
        has, had = project.parameters[Rebuild()], self.design.defaults(size)
        for name, default in had.items():
            expected = f"the parameter {name} ({type(default).__name__}, default {default})"
            if (found := has.get(name)) is None:
                yield fault(expected, "no such parameter", None)
                continue
            verdict = fault(expected, f"{found.kind}, default {found.default}", None)
            if not same(default, found.default):
                yield off_by(verdict, default, found.default)
            if found.kind != type(default).__name__:
                yield slip(verdict)
        added = [name for name in has if name not in had]
        yield slip(fault("no new parameter", added[0][:80], None)) if added else HOLDS

    def parameters_work(self, part: Part, size: Any, project: Repaired) -> Iterator[Verdict]:
        design = self.design
        on_card = [each for each in design.card(size).calls if each]
        # A part that is wrong at its defaults is wrong elsewhere too, whatever its parameters do.
        whole = ["shape_kept"] if design.shape else [c.name for c in design.base.checks if c.probed]
        sound = project.failed.keys().isdisjoint(whole)
        for values in [*on_card, *design.other_values(size, project.probes)]:
            said = call(design.name, values)
            try:
                built = project.part_at(design.rebuild(values))
            except NotBuilt as why:
                yield fault(f"{said} to build", str(why), None)
                continue
            found = [self._follows(part, built, size, values, project)]
            if sound and design.shape:
                resized = design.at(size, {**self._own_defaults(size, project), **values})
                found.append(design.shape.kept_by(built, resized, project.start.script_fault))
            elif sound and values not in on_card:  # `calls_kept` has judged those
                judged = self._judged(built, size, values, project)
                found += [_about(c.name, v) for c, v in judged]
            yield _elsewhere(said, all_of(found)).fatal()

    def measurements_kept(self, part: Part, size: Any, project: Repaired) -> Iterator[Verdict]:
        try:
            has = tomllib.loads(project.texts.get(FILENAME, ""))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            yield fault(f"valid TOML in {FILENAME}", f"an error: {error}", None)
            return
        for name, entry in self.design.measurements(size).entries().items():
            found = has[name] if isinstance(has.get(name), dict) else {}
            for key in (key for key in entry if found.get(key) != entry[key]):
                said = f"{found[key]!r:.80}" if key in found else "none"
                verdict = fault(f"{key} = {entry[key]!r} in [{name}] of {FILENAME}", said, None)
                yield off_by(verdict, entry[key], found.get(key)).fatal()
        again = self.design.remeasuring(size)
        for name, value in again.remeasured:
            parameter = project.parameters.get(again, {}).get(name)
            if parameter is None or not same(value, parameter.default):
                said = f"{parameter.default}" if parameter else "no build with that parameter"
                expected = f"the default of {name} to follow {FILENAME} to {value}"
                yield slip(fault(expected, said, None))
        yield HOLDS

    def calls_kept(self, part: Part, size: Any, project: Repaired) -> Iterator[Verdict]:
        path = self.design.card_path
        card, true = read_card(project.texts.get(path, "")), self.design.card(size)
        for example in true.examples:
            has = [each.values for each in card.examples]
            if not any(same_values(example.values, each) for each in has):
                verdict = fault(f"the example {example}", "none with those values", None, path)
                misnamed = any(_same_numbers(example.values, each) for each in has)
                yield slip(verdict) if misnamed else verdict
        for name, values in true.variants.items():
            if not same_values(values, kept := card.variants.get(name, {})):
                found = f"{kept!r:.120}" if name in card.variants else "none"
                verdict = fault(f"the variant {name} with {dict(values)}", found, None, path)
                yield slip(verdict) if _same_numbers(values, kept) else verdict
        for values in filter(None, true.calls):
            yield from self._works(part, size, values, project)

    def _works(self, part: Part, size: Any, values: Values, project: Repaired) -> Iterator[Verdict]:
        said = call(self.design.name, values)
        try:
            built = project.part_at(Rebuild.calling(values))
        except NotBuilt as why:
            yield fault(f"{said} to build", str(why), None)
            return
        if math.isclose(built.volume, part.volume, rel_tol=1e-5):
            yield fault(f"{said} to change the part", "no change", None)
        for check, verdict in self._judged(built, size, values, project):
            verdict = _elsewhere(f"{check.name} of {said}", verdict)
            yield slip(verdict) if check.role == "preference" else verdict

    def _judged(
        self, built: Part, size: Any, values: Values, project: Repaired
    ) -> Iterator[tuple[Check, Verdict]]:
        resized = Instance(self.design.base, 0, self.design.size_at(size, values), ())
        return resized.judge(built, project.measurements, Probe())

    def _follows(
        self, part: Part, built: Part, size: Any, values: Values, project: Repaired
    ) -> Verdict:
        """The overall size moves at least half as far as the design's, whatever the shape."""
        defaults = self._own_defaults(size, project)
        before, after = (
            self.design.extents(self.design.at(size, each))
            for each in (defaults, {**defaults, **values})
        )
        verdicts = []
        for axis in Axis:
            wanted = after[axis] - before[axis]
            moved = built.box.along(axis).size - part.box.along(axis).size
            if abs(wanted) > 0.9 * SMALLER and (share := moved / wanted) < 0.5:
                expected = f"the size along {axis.name} to change by {wanted:+.2f}"
                verdicts.append(fault(expected, f"{moved:+z.2f}", None).missed_by(1 - share, 0.5))
        return all_of(verdicts)

    def _own_defaults(self, size: Any, project: Repaired) -> dict[str, Value]:
        """So that a wrong default fails only `parameters_kept`, if the design can be made at it."""
        has, defaults = project.parameters[Rebuild()], self.design.defaults(size)
        for name, right in defaults.items():
            own = has[name].default if name in has else None
            if isinstance(own, int | float) and right / 20 < own < right * 20:
                defaults[name] = own
        return defaults


def _about(what: str, verdict: Verdict) -> Verdict:
    return verdict or replace(verdict, message=f"{what}: {verdict.message}")


def _elsewhere(what: str, verdict: Verdict) -> Verdict:
    """Without its place and its witness, which would be drawn on another solid."""
    return verdict or replace(_about(what, verdict), at=None, witness=None)


def _same_numbers(one: Values, other: Values) -> bool:
    return sorted(map(repr, one.values())) == sorted(map(repr, other.values()))
