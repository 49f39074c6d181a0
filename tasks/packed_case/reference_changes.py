"""The selftest's cases that depend on where things were planted."""

from .plant import Plant

# A component that is moved breaks whatever it meets there.
_UPSET = ["enclosed", "spaced", "way_in", "closes", "held", "ports", "cables", "keep_outs"]


def cases(plant: Plant) -> dict[str, dict[str, object]]:
    size = plant.size
    spare = round(size.height - plant.inside.z.size, 2)
    tables: dict[str, dict[str, object]] = {
        "floor_too_thick": {
            "kind": "dimension_off",
            "part": "case",
            "swap": ["-wall, HEIGHT)", f"-wall - {spare} - V, HEIGHT)"],
            "inside": 0.04,
            "outside": 0.1,
            "fails": ["outer_size"],
            "shows_elsewhere": ["outer_size"],
        }
    }
    for name in list(plant.ports)[:1]:
        tables["no_openings"] = {
            "kind": "missing_feature",
            "part": "lid" if plant.places[name].in_lid else "case",
            "swap": [" + [block(*opening) for opening in OPENINGS]", ""],
            "fails": ["ports"],
        }
    for cable in size.cables[:1]:
        far = f"(0, 0, {plant.inside.z.high + 60})"
        tables["left_outside"] = _moved(cable.one, far, ["enclosed", "held", "cables"])
    for keep_out in size.keep_outs[:1]:
        source = f"COMPONENTS[{keep_out.away_from[0]!r}][0]"
        tables["two_in_one_pocket"] = _moved(keep_out.component, source, ["spaced", "keep_outs"])
    return tables


def _moved(name: str, to: str, fails: list[str]) -> dict[str, object]:
    line = f"COMPONENTS[{name!r}] = {to}, COMPONENTS[{name!r}][1]"
    return {
        "kind": "misplaced",
        "swap": ["@assembly", f"{line}\n\n\n@assembly"],
        "fails": fails,
        "may_fail": [each for each in _UPSET if each not in fails],
    }
