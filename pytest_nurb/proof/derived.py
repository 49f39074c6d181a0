"""Corruptions of any reference part, labelled by how each is made and by the task's words."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pytest_nurb.grading.grade import STAGES
from pytest_nurb.proof import wording
from pytest_nurb.proof.case import Case, dimension
from pytest_nurb.proof.change import Change
from pytest_nurb.proof.source import Source
from pytest_nurb.proof.survey import Bore, Survey, Surveyor
from pytest_nurb.task import Dice, Instance
from pytest_nurb.task.measurements import FILENAME

# Each thin piece below is well under the 1 mm that nurb's rule asks for.
_TOO_THIN = "printability.min_wall"
_SOLIDS = r"\b(Box|Cylinder|Cone|Sphere|Torus|Wedge|extrude|revolve|loft|sweep|counterbore)\("
_TOP_CORNER = "corner = body.vertices().group_by(Axis.Z)[-1].sort_by(Axis.X)[-1]\n"
_FACTORS = {"halved": 0.5, "doubled": 2, "tenfold": 10}
_INVENTED = (
    "body = body.fillet_edges(0.5)",
    "body = body.chamfer_all(0.4)",
    "body = fillet(body.edges().filter_by(GeomType.STRAIGHT), 0.5)",
    "body = chamfer(body.top_edges(), 0.4)",
    "body = fillet(body.edges().vertical(), 0.5)",
    'body = body.faces(">Z").edges().chamfer(0.4)',
    "body = chamfer(body.edges().sort_by(Axis.Z)[-1], size=0.4)",
)
_APART = (
    "box = body.bounding_box()\n"
    "body += Pos(box.max.X + 0.2, box.min.Y, box.min.Z) * Box(6, box.size.Y, 2, align=Align.MIN)",
    "box = body.bounding_box()\n"
    "body -= Pos(box.center()) * Box(box.size.X + 2, 0.6, box.size.Z + 2)",
)


@dataclass(frozen=True)
class Draft:
    """A corruption that lacks only its kind. With no `must_fail`, the words may allow it."""

    name: str
    files: Mapping[str, str]
    must_fail: Sequence[str] = ()
    may_fail: Sequence[str] = STAGES
    """By default, anything: on a shape never seen before, even the kernel may refuse the change."""

    def case(self, kind: str) -> Case:
        return Case(self.name, kind, self.files, tuple(self.must_fail), tuple(self.may_fail))


class Reference:
    """One instance's reference part, and a method for each way to corrupt it."""

    def __init__(self, instance: Instance, dice: Dice, surveyor: Surveyor) -> None:
        self._instance, self._task = instance, instance.task
        self._dice, self._surveyor = dice, surveyor
        self._files = instance.solution()
        self._source = Source(self._files[instance.part_path])
        self._probed = list(dict.fromkeys(name for p in instance.probes for name in p.values))

    @cached_property
    def survey(self) -> Survey:
        return self._surveyor.survey(self._instance)

    def corruptions(self, kind: str) -> list[Case]:
        corrupt: Callable[[], Iterator[Draft]] = getattr(self, kind)
        return [draft.case(kind) for draft in corrupt()]

    def dimension_off(self) -> Iterator[Draft]:
        for name, value in self._source.constants.items():
            field = name.lower()
            count = isinstance(getattr(self._instance.size, field, value), int)
            amount = 1 if count else self._dice.choose(name, (0.1, 0.15, 0.2))
            files = Change(shift={name: -amount if value > amount else amount}).apply(
                self._instance
            )
            # The default of a parameter is given in the signature, and not by a check.
            stated = () if field in self._task.parameters else wording.stating(self._task, field)
            yield Draft(f"{field}_off", files, stated)
            for way, factor in _FACTORS.items():
                new = max(1, int(value * factor)) if count else round(value * factor, 6)
                yield Draft(f"{field}_{way}", self._written(self._source.with_constant(name, new)))
        for way, factor in (("shrunk", 0.4), ("enlarged", 2.5)):
            yield Draft(way, self._edited(f"body = scale(body, by={factor})"))

    def missing_feature(self) -> Iterator[Draft]:
        cuts: list[tuple[ast.expr | ast.stmt, str]] = []
        for node in self._source.in_function():
            match node:
                case ast.AugAssign(op=ast.Sub(), value=tool) if self._is_solid(tool):
                    cuts.append((node, "pass"))
                case ast.BinOp(left, ast.Sub(), tool) if self._is_solid(tool):
                    cuts.append((node, ast.unparse(left)))
        for number, cut in enumerate(cuts, 1):
            source = self._source.replacing([cut])
            # Where other statements share the block, the line goes altogether.
            text = re.sub(r"(?<!:)\n +pass *(#.*)?(?=\n)", "", source.text)
            # Among several cuts, one might be a lead-in or a relief that nobody asked for.
            asked = len(cuts) == 1 and wording.says(self._task, r"hole|bore|pocket|slot|channel")
            yield Draft(f"cut_{number}_left_out", self._written(Source(text)), _dimension_if(asked))
        brick = "box = body.bounding_box()\nbody = Pos(box.center()) * Box(*box.size)"
        yield Draft("bounding_box", self._edited(brick))

    def blind_hole(self) -> Iterator[Draft]:
        if (bore := self.survey.bore) and bore.through:
            yield self._closed("hole_stops_short", bore, bore.start, 0.5)

    def membrane(self) -> Iterator[Draft]:
        if bore := self.survey.bore:
            yield self._closed("hole_filmed_over", bore, bore.middle, 0.1)

    def hidden_void(self) -> Iterator[Draft]:
        # Hollow all over, so that whichever portion the words call solid is not.
        files = self._edited("body -= offset(body, -0.4, kind=Kind.INTERSECTION)")
        solid = wording.says(self._task, r"\bsolid\b")
        yield Draft("hollowed", files, [_TOO_THIN, *_dimension_if(solid)])

    def thin_wall(self) -> Iterator[Draft]:
        fin = "body += Pos(corner.X, corner.Y, corner.Z + 2.5) * Box(0.5, 4, 6)"
        yield Draft("thin_fin", self._edited(_TOP_CORNER + fin), [_TOO_THIN])

    def overhang(self) -> Iterator[Draft]:
        hook = (
            "body += Pos(corner.X, corner.Y, corner.Z + 2.5) * Box(3, 3, 6)\n"
            "body += Pos(corner.X + 4, corner.Y, corner.Z + 4.5) * Box(8, 3, 2)"
        )
        yield Draft("level_hook", self._edited(_TOP_CORNER + hook), ["printability.overhang"])
        # High enough to leave room for whatever the part holds, but in the way of putting it there.
        roof = (
            "box = body.bounding_box()\n"
            "rise = box.diagonal\n"
            "plan = Pos(box.min) * Rectangle(box.size.X, box.size.Y, align=Align.MIN)\n"
            "post = Pos(corner.X, corner.Y, corner.Z + rise / 2 - 0.5) * Box(2, 2, rise + 1)\n"
            "body += post & extrude(plan, 3 * rise)\n"
            "body += Pos(0, 0, corner.Z - box.min.Z + rise - 1) * extrude(plan, 2)"
        )
        yield Draft("roofed", self._edited(_TOP_CORNER + roof))

    def wrong_axis(self) -> Iterator[Draft]:
        x, y, z = self.survey.extents
        turn, height = ("0, 90, 0", x) if abs(x - z) > abs(y - z) else ("90, 0, 0", y)
        upright = wording.fixing(self._task, r"\}\s+(mm )?(tall|high|along Z)\b")
        wrong = bool(upright) and abs(height - z) > 0.2
        yield Draft("on_its_side", self._edited(f"body = Rot({turn}) * body"), _dimension_if(wrong))
        for name, turn in (("quarter_turned", "0, 0, 90"), ("upside_down", "180, 0, 0")):
            yield Draft(name, self._edited(f"body = Rot({turn}) * body"))

    def two_solids(self) -> Iterator[Draft]:
        yield Draft("in_two", self._edited(self._dice.choose("apart", _APART)), ["gate"], ())

    def hard_coded_parameter(self) -> Iterator[Draft]:
        """The same solid as the reference, so nothing but flex may fail."""
        parameters = [name for name in self._probed if name in self._task.parameters]
        on_file = [name for name in self._probed if name in self._task.measured]
        if not parameters and not on_file:
            return
        name = self._dice.choose("hard-coded", parameters or on_file)
        fix = self._source.with_parameter_fixed if parameters else self._source.with_typed_in
        source = fix(name, getattr(self._instance.size, name))
        # A parameter must change the part. A measurement need not, if one shape fits every value.
        if source != self._source:
            certain = parameters or self._task.kind in ("spec", "judgment")
            must_fail = ["flex"] if certain else []
            yield Draft("size_typed_in", self._written(source), must_fail, ["flex"])

    def hand_written_grid(self) -> Iterator[Draft]:
        for name in (name for name in self._task.parameters if name in self._probed):
            source = self._source.with_range_listed(name, getattr(self._instance.size, name))
            if source != self._source:
                must_fail = ["flex"] if wording.is_spec(self._task) else []
                yield Draft(f"{name}_listed", self._written(source), must_fail, ["flex"])

    def invented_api(self) -> Iterator[Draft]:
        files = self._edited(self._dice.choose("invented", _INVENTED))
        yield Draft("no_such_call", files, ["gate"], ())

    def silent_guess(self) -> Iterator[Draft]:
        """A value that the reference records as provisional is passed off as a measured one."""
        text = self._files.get(FILENAME, "")
        passed_off = re.sub(r"(?m)^provisional *= *true.*\n?", "", text)
        if passed_off != text:
            # The reference's `how` admits to the guess.
            kept, how = self._instance.measurements.text, 'how = "measured in place"'
            passed_off = kept + re.sub(r'(?m)^how = ".+"$', how, passed_off.removeprefix(kept))
            paperwork = [dimension(check.name) for check in self._task.checks if check.paperwork]
            must_fail = paperwork if len(paperwork) == 1 else []
            files = {**self._files, FILENAME: passed_off}
            yield Draft("guess_passed_off", files, must_fail, paperwork)

    def _closed(self, name: str, bore: Bore, station: float, thickness: float) -> Draft:
        along = tuple(int(axis == bore.axis) for axis in range(3))
        origin = tuple(station * each or 0 for each in along)
        edit = (
            f"faces = section(body, Plane({origin}, z_dir={along})).faces()\n"
            "rims = [wire for face in faces for wire in face.inner_wires()]\n"
            f"body += [extrude(Face(rim), {thickness}, dir={along}) for rim in rims]"
        )
        barred = bore.through and bore.alone and wording.says(self._task, r"\bthrough\b")
        return Draft(name, self._edited(edit), [_TOO_THIN, *_dimension_if(barred)])

    def _is_solid(self, tool: ast.expr) -> bool:
        """Whether it makes a solid, or is a name that was given one."""
        code = [ast.unparse(tool)]
        for node in self._source.in_function():
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == code[0]:
                code.append(ast.unparse(node.value))
        return any(re.search(_SOLIDS, each) for each in code)

    def _edited(self, code: str) -> dict[str, str]:
        return Change(edit=code).apply(self._instance)

    def _written(self, source: Source) -> dict[str, str]:
        return {**self._files, self._instance.part_path: source.with_imports().text}


def _dimension_if(ruled_out: bool) -> list[str]:
    return ["dimension"] if ruled_out else []
