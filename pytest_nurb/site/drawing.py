"""A grade's checks as the viewer shows them: each failure with a solid and a highlight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pytest_nurb.counts import counted
from pytest_nurb.grading.grade import CheckResult, Stage
from pytest_nurb.grading.motion import StoredMotion
from pytest_nurb.site.built_parts import AS_WRITTEN
from pytest_nurb.site.meshes import Mesh, Solid
from pytest_nurb.task import Instance

SaveMesh = Callable[[Mesh | StoredMotion], str]

_MEANINGS = {
    "region": "The fault itself is highlighted.",
    "near": "The material around the fault is highlighted.",
    "point": "The marker stands at the fault.",
    "part": "This concerns the whole part.",
    "loose": "The separate bodies are highlighted.",
}
_MOVES_FREELY = "This is the motion that was checked."
_JAMS = "The motion stops where it goes wrong, and that place is highlighted."
_OFF_THE_SOLID = "This fault is in the project's files or in another build, not on this solid."


@dataclass(frozen=True)
class View:
    solid: str
    """The name of a mesh, as is `highlight`."""
    caption: str
    kind: str = ""
    highlight: str = ""
    motion: str = ""


@dataclass(frozen=True)
class ShownCheck:
    check: CheckResult
    sentence: str
    view: View | None = None


@dataclass(frozen=True)
class Drawing:
    checks: list[ShownCheck]
    view: View | None
    problem: str = ""
    """Why there is no view."""

    def of_stage(self, stage: Stage) -> list[ShownCheck]:
        return [each for each in self.checks if each.check.stage == stage]


def draw(
    instance: Instance | None,
    checks: Sequence[CheckResult],
    solids: Mapping[str, Solid],
    save: SaveMesh,
) -> Drawing:
    sentences = (
        _sentences(instance) if instance and any(c.stage == "dimension" for c in checks) else {}
    )
    of_project = {c.name for c in instance.task.checks if c.whole_project} if instance else set()
    views = {name: _plain(name, each.whole, save) for name, each in solids.items() if each.whole}
    written = solids.get(AS_WRITTEN, Solid())
    shown = []
    for check in checks:
        view = None
        if not check.passed and AS_WRITTEN in views:
            view = _fault(check, views, written.loose, save)
        if view and view.kind == "part" and check.stage == "dimension" and check.name in of_project:
            plain = views[AS_WRITTEN]
            view = replace(plain, caption=f"{plain.caption} {_OFF_THE_SOLID}")
        if check.motion and (
            base := views.get(check.name if check.stage == "flex" else AS_WRITTEN)
        ):
            said = f"{base.caption} {_MOVES_FREELY if check.passed else _JAMS}"
            view = replace(view or base, caption=said, motion=save(check.motion))
        sentence = sentences.get(check.name, "") if check.stage == "dimension" else ""
        shown.append(ShownCheck(check, sentence, view))
    return Drawing(shown, views.get(AS_WRITTEN), written.problem)


@lru_cache(1024)
def _sentences(instance: Instance) -> dict[str, str]:
    """Some state a limit that takes a second to work out."""
    return {check.name: instance.sentence(check) for check in instance.task.checks}


def _plain(name: str, mesh: Mesh, save: SaveMesh) -> View:
    size = " × ".join(f"{max(each) - min(each):.1f}" for each in zip(*mesh.vertices, strict=True))
    size = f"{counted(mesh.parts, 'part')}, {size}" if mesh.parts else size
    return View(save(mesh), f"{f'Rebuilt with {name}' if name else 'As written'}: {size} mm.")


def _fault(
    check: CheckResult, views: Mapping[str, View], loose: Mesh | None, save: SaveMesh
) -> View | None:
    def shown(view: View, kind: str, mesh: Mesh | None = None) -> View:
        caption = f"{view.caption} {_MEANINGS[kind]}"
        return View(view.solid, caption, kind, save(mesh) if mesh else "")

    written = views[AS_WRITTEN]
    if check.stage == "gate":
        return shown(written, "loose", loose) if loose else shown(written, "part")
    # A probe's witness is in the coordinates of the rebuilt part, and is drawn on no other.
    view = views.get(check.name) if check.stage == "flex" else written
    if view is None:
        missing = f"There is no solid with {check.name}. {written.caption}"
        return shown(replace(written, caption=missing), "part")
    if (witness := check.witness) is None:
        return None
    if witness.kind == "part":
        return shown(view, "part")
    return shown(view, witness.kind, Mesh(vertices=witness.vertices, triangles=witness.triangles))
