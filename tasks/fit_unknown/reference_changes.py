"""Cases for `selftest`. The reference squeezes each wall by 0.1, half of what it can take."""

from .size import CRUSH, RING, Size

_FIRST = "x, y, diameter = SOCKETS[0]\nradius = (diameter + oversize) / 2\n"


def cases(size: Size) -> dict[str, dict[str, object]]:
    every = [f"fits_{machine.name.lower()}" for machine in size.planted]
    # From the first socket's modelled wall to its peg's outline.
    to_peg = CRUSH / 2 - size.printer.swell

    def of_first_socket(kind: str, edit: str, **more: object) -> dict[str, object]:
        return {"kind": kind, "edit": _FIRST + edit, "fails": every[:1], **more}

    def resized(sign: str) -> dict[str, object]:
        swap = ["(diameter + oversize)", f"(diameter + oversize {sign} V)"]
        return {"kind": "dimension_off", "swap": swap, "inside": 0.14, "outside": 0.26}

    return {
        "sockets_small": resized("-") | {"fails": every},
        "sockets_large": resized("+") | {"fails": every},
        "one_socket_large": of_first_socket(
            "dimension_off", "body -= rod('Z', x, y, 2 * radius + 0.3, -1, 20)"
        ),
        "one_socket_missing": {
            "kind": "missing_feature",
            "swap": ["in SOCKETS]", "in SOCKETS[1:]]"],
            "fails": every[:1],
        },
        "film_across_a_socket": of_first_socket(
            "membrane", "body += rod('Z', x, y, 2 * radius + 1, 3.6, 4)", may_fail=["prints"]
        ),
        "grip_short": of_first_socket(
            "dimension_off",
            "body -= rod('Z', x, y, 2 * radius + 0.5, V, 20)",
            inside=3.2,
            outside=2.6,
        ),
        "keyway_in_a_socket": of_first_socket(
            "thin_wall",
            f"body -= slab(x, x + radius + {to_peg + 2 * size.printer.swell:.3f} + V, "
            "y - 0.5, y + 0.5, -1, 20)",
            inside=RING.low - 0.25,
            outside=RING.low + 0.1,
        ),
        "too_long": {
            "kind": "dimension_off",
            "shift": {"LENGTH": 0.3},
            "fails": ["plate", *every],
            "shows_elsewhere": every,
        },
        "polished": {
            "kind": "valid_design",
            "edit": "body = chamfer(body.faces().sort_by(Axis.Z)[-1].outer_wire().edges(), 0.8)",
        },
        "turned_round": {"kind": "valid_design", "edit": "body = Rot(0, 0, 180) * body"},
    }
