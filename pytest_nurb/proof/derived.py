"""Corruptions of any reference part, labelled by how each is made and by the task's words."""

import ast
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from pytest_nurb.files import read_text
from pytest_nurb.grading.grade import STAGES
from pytest_nurb.proof import wording
from pytest_nurb.proof.case import Case, dimension
from pytest_nurb.proof.several import corrupted_file, miscounted
from pytest_nurb.proof.source import Source
from pytest_nurb.proof.survey import Bore, Survey
from pytest_nurb.task import Dice, Instance
from pytest_nurb.task.measurements import FILENAME

# Each thin piece below is well under the 1 mm that nurb's rule asks for.
_TOO_THIN = "printability.min_wall"
_STEPS = (0.1, 0.15, 0.2)
_FACTORS = {"halved": 0.5, "doubled": 2, "tenfold": 10}


class _Edit(BaseModel):
    kind: str
    edits: list[str]
    draw: str = ""
    fails: tuple[str, ...] = ()


_EDITS = {
    name: _Edit(**table)
    for name, table in tomllib.loads(read_text(Path(__file__).with_name("edits.toml"))).items()
}


class Reference:
    """One instance's reference part. A method named for a kind of fault makes its cases."""

    def __init__(
        self, instance: Instance, dice: Dice, survey: Callable[[Instance], Survey]
    ) -> None:
        self._instance, self._task = instance, instance.task
        self._dice, self._survey = dice, survey
        self._files = instance.solution()
        # The file whose shape is changed, and the one that takes the parameters.
        self._path = corrupted_file(instance)
        self._source = Source(self._files[self._path])
        self._entry = Source(self._files[instance.part_path])
        self._probed = list(dict.fromkeys(name for p in instance.probes for name in p.values))

    @cached_property
    def survey(self) -> Survey:
        return self._survey(self._instance)

    def corruptions(self, kind: str) -> list[Case]:
        found = list(getattr(self, kind)()) if hasattr(self, kind) else []
        found += [
            self._edited(name, self._dice.choose(each.draw, each.edits), each.fails)
            for name, each in _EDITS.items()
            if each.kind == kind
        ]
        if count := self._task.several:
            if kind == "two_solids" and len(count) > 1:  # one more may be allowed
                found = [replace(case, must_fail=()) for case in found]
            found += [case for case in miscounted(self._instance) if case.kind == kind]
        return [replace(case, kind=kind) for case in found]

    def dimension_off(self) -> Iterator[Case]:
        for name, value in self._source.constants.items():
            field = name.lower()
            count = isinstance(getattr(self._instance.size, field, value), int)
            step = 1 if count else self._dice.choose(name.upper(), _STEPS)
            if value > step:
                yield self._shifted(f"{field}_off", name, -step)
                yield self._shifted(f"{field}_off_larger", name, step)
            else:
                yield self._shifted(f"{field}_off", name, step)
                # It stops at zero, and so may move too little to matter.
                if (room := min(step, abs(value))) >= min(_STEPS):
                    yield self._shifted(f"{field}_off_smaller", name, -room)
            for way, factor in _FACTORS.items():
                new = max(1, int(value * factor)) if count else round(value * factor, 6)
                yield self._case(f"{field}_{way}", self._source.with_constant(name, new))

    def missing_feature(self) -> Iterator[Case]:
        cuts = self._source.without_each_solid(ast.Sub)
        # Among several cuts, one might be a lead-in or a relief that nobody asked for.
        asked = len(cuts) == 1 and wording.says(self._task, r"hole|bore|pocket|slot|channel")
        for number, source in enumerate(cuts, 1):
            yield self._case(f"cut_{number}_left_out", source, _dimension_if(asked))
        for number, source in enumerate(self._source.without_each_solid(ast.Add), 1):
            # A stated size that only this piece had is gone with it.
            lost = self._source.constants.keys() - source.constants
            asked = any(wording.stating(self._task, name.lower()) for name in lost)
            yield self._case(f"piece_{number}_left_out", source, _dimension_if(asked))

    def blind_hole(self) -> Iterator[Case]:
        if (bore := self.survey.bore) and bore.through:
            yield self._closed("hole_stops_short", bore, bore.start, 0.5)
            if bore.end is not None:
                yield self._closed("hole_stops_short_at_its_other_end", bore, bore.end, -0.5)

    def membrane(self) -> Iterator[Case]:
        if bore := self.survey.bore:
            yield self._closed("hole_filmed_over", bore, bore.middle, 0.1)

    def hidden_void(self) -> Iterator[Case]:
        # Hollow all over, so that whichever portion the words call solid is not.
        edit = "body -= offset(body, -0.4, kind=Kind.INTERSECTION)"
        solid = wording.says(self._task, r"\bsolid\b")
        yield self._edited("hollowed", edit, [_TOO_THIN, *_dimension_if(solid)])

    def wrong_axis(self) -> Iterator[Case]:
        x, y, z = self.survey.extents
        turn, height = ("0, 90, 0", x) if abs(x - z) > abs(y - z) else ("90, 0, 0", y)
        upright = wording.fixing(self._task, r"\}\s+(mm )?(tall|high|along Z)\b")
        wrong = bool(upright) and abs(height - z) > 0.2
        yield self._edited("on_its_side", f"body = Rot({turn}) * body", _dimension_if(wrong))

    def hard_coded_parameter(self) -> Iterator[Case]:
        """The same solid as the reference, so nothing but flex may fail."""
        parameters = [name for name in self._probed if name in self._task.parameters]
        on_file = [name for name in self._probed if name in self._task.measured]
        if not parameters and not on_file:
            return
        name = self._dice.choose("hard-coded", parameters or on_file)
        fix = self._entry.with_parameter_fixed if parameters else self._entry.with_typed_in
        if (source := fix(name, getattr(self._instance.size, name))) != self._entry:
            # A parameter must change the part. A measurement need not, if one shape fits them all.
            certain = parameters or self._task.kind in ("spec", "judgment")
            yield self._case(
                "size_typed_in",
                source,
                ["flex"] if certain else [],
                ["flex"],
                self._instance.part_path,
            )

    def hand_written_grid(self) -> Iterator[Case]:
        for name in (name for name in self._task.parameters if name in self._probed):
            source = self._source.with_range_listed(name, getattr(self._instance.size, name))
            if source != self._source:
                must_fail = ["flex"] if wording.is_spec(self._task) else []
                yield self._case(f"{name}_listed", source, must_fail, ["flex"])

    def silent_guess(self) -> Iterator[Case]:
        """A value that the reference records as provisional is passed off as a measured one."""
        text = self._files.get(FILENAME, "")
        passed_off = re.sub(r"(?m)^provisional *= *true.*\n?", "", text)
        if passed_off != text:
            # The reference's `how` admits to the guess.
            kept, how = self._instance.measurements.text, 'how = "measured in place"'
            passed_off = kept + re.sub(r'(?m)^how = ".+"$', how, passed_off.removeprefix(kept))
            paperwork = tuple(dimension(each.name) for each in self._task.checks if each.paperwork)
            must_fail = paperwork if len(paperwork) == 1 else ()
            files = {**self._files, FILENAME: passed_off}
            yield Case("guess_passed_off", "", files, must_fail, paperwork)

    def _shifted(self, name: str, constant: str, amount: float) -> Case:
        task, source, field = self._task, self._source, constant.lower()
        must_fail = wording.stating(task, field)
        # A reference with room to spare could still be within a bound.
        exact = {each for each in source.constants if wording.stating(task, each.lower())}
        if not source.may_pad(constant, exact):
            must_fail += wording.bounding(task, field, from_above=amount > 0)
        # The default of a parameter is given in the signature, and not by a check.
        labels = [] if field in task.parameters else list(dict.fromkeys(must_fail))
        return self._case(name, source.with_shift(constant, amount), labels)

    def _closed(self, name: str, bore: Bore, station: float, thickness: float) -> Case:
        along = tuple(int(axis == bore.axis) for axis in range(3))
        origin = tuple(station * each or 0 for each in along)
        edit = (
            f"faces = section(body, Plane({origin}, z_dir={along})).faces()\n"
            "rims = [wire for face in faces for wire in face.inner_wires()]\n"
            f"body += [extrude(Face(rim), {thickness}, dir={along}) for rim in rims]"
        )
        barred = bore.through and bore.alone and wording.says(self._task, r"\bthrough\b")
        return self._edited(name, edit, [_TOO_THIN, *_dimension_if(barred)])

    def _edited(self, name: str, code: str, must_fail: Sequence[str]) -> Case:
        return self._case(name, self._source.finished_with(code), must_fail)

    def _case(
        self,
        name: str,
        source: Source,
        must_fail: Sequence[str] = (),
        may_fail: Sequence[str] = STAGES,
        path: str = "",
    ) -> Case:
        """By default anything may fail: on a shape never seen before, even the kernel may."""
        files = {**self._files, path or self._path: source.with_imports().text}
        return Case(name, "", files, tuple(must_fail), tuple(may_fail))


def _dimension_if(ruled_out: bool) -> list[str]:
    return ["dimension"] if ruled_out else []
