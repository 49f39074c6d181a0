"""Composing a part: how many features it has, of which kinds, and which never meet in training."""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pytest_nurb.task import Dice, Rolls

from . import bodies, cuts, dovetails, patterns
from .description import Description
from .layout import Layout, NoRoom

Rule = Callable[[Layout], None]

RULES: dict[str, Sequence[Rule]] = {
    "wall": [bodies.edge_wall, bodies.free_wall],
    "shell": [bodies.box_shell, bodies.cup],
    "pad": [bodies.pad],
    "ear": [bodies.ear],
    "boss": [bodies.boss],
    "rib": [bodies.gusset, bodies.gusset, bodies.boss_ribs, bodies.stiffener],
    "dovetail": [dovetails.rail, dovetails.groove, dovetails.tail, dovetails.socket],
    "pattern": [patterns.row, patterns.row, patterns.grid, patterns.ring, patterns.corners],
    "pocket": [cuts.pocket],
    "slot": [cuts.slot, cuts.notch],
    "hole": [cuts.hole],
    "counterbore": [cuts.counterbore],
    "nut_trap": [cuts.nut_trap],
    "teardrop": [cuts.teardrop],
}

HELD_OUT = [
    ("counterbore", "rib"),
    ("dovetail", "shell"),
    ("nut_trap", "teardrop"),
    ("pattern", "pocket"),
]
"""No training part has both kinds of a pair. Every test part has both of at least one."""


class Level(NamedTuple):
    features: tuple[int, int]
    """The least and the most, besides the plate."""
    length: tuple[float, float]
    width: tuple[float, float]


# Past 20,000 mm² on the bed, nurb warns of warping. Past 46 features, one check is worth so little
# that a part could fail it and still reach the pass mark.
LEVELS = [
    Level((3, 3), (48, 70), (38, 50)),
    Level((6, 8), (66, 92), (48, 64)),
    Level((13, 16), (95, 120), (66, 82)),
    Level((23, 27), (125, 150), (84, 98)),
    Level((38, 42), (155, 170), (100, 108)),
]


class _Purpose(NamedTuple):
    name: str
    start: Rule | None = None


_PURPOSES = [
    _Purpose("a mounting plate", patterns.corners),
    _Purpose("a bracket", bodies.edge_wall),
    _Purpose("a tray", bodies.rim),
    _Purpose("a fixture plate"),
    _Purpose("a chassis plate"),
]
# Large features come first, while there is room, and small ones go on and into them.
_HOSTS = ["wall", "wall", "shell", "pad", "boss"]
_HOSTS_SHARE = 0.24
# A kind that seldom finds room is listed more often.
_DETAILS = ["hole", "ear", *["boss", "slot", "teardrop", "counterbore", "nut_trap"] * 2]
_DETAILS += ["rib", "pocket", "pattern", "dovetail"] * 4
_FASTENERS = ["hole", *["counterbore", "nut_trap"] * 2]
# A boss or an ear is there to take a fastener, and a wall to hold something.
_NEXT = {"boss": _FASTENERS, "ear": _FASTENERS, "wall": ["teardrop", "teardrop", "slot", "rib"]}
_PARTNER = {one: other for pair in HELD_OUT for one, other in (pair, pair[::-1])}
_TRIES_EACH = 12


def compose(dice: Dice) -> Description:
    rolls, level = Rolls(dice.roll("part")), LEVELS[(dice.level or 1) - 1]
    pair = rolls.pick(HELD_OUT) if dice.split == "test" else None
    while True:
        with contextlib.suppress(NoRoom):
            return _Attempt(rolls, level, pair).description()


class _Attempt:
    def __init__(self, rolls: Rolls, level: Level, pair: tuple[str, str] | None) -> None:
        self._rolls, self._pair = rolls, pair
        self._count, self._purpose = rolls.count(*level.features), rolls.pick(_PURPOSES)
        length, width = rolls.length(*level.length), rolls.length(*level.width)
        self._stated = length, width, rolls.length(4.2, 7, 0.1)
        self._layout = bodies.plate(rolls, self._stated, self._purpose.start is not bodies.rim)
        self._kinds: set[str] = set()
        self._tries = _TRIES_EACH * self._count

    def description(self) -> Description:
        layout, rolls = self._layout, self._rolls
        if start := self._purpose.start:
            start(layout)
            self._kinds.add(layout.features[-1].kind)
        if self._pair and "teardrop" in self._pair and not layout.walls:
            self._add(["wall"])
        for kind in self._pair or ():
            if kind not in self._kinds:
                self._add([kind])
        hosts = int(self._count * _HOSTS_SHARE + rolls.fraction())
        for _ in range(min(hosts, self._left - 1)):
            self._add(_HOSTS)
        while self._left:
            self._add(_NEXT.get(layout.features[-1].kind, _DETAILS))
        if layout.features[-1].kind == "ear":
            raise NoRoom
        return Description(self._purpose.name, self._stated, layout.features)

    @property
    def _left(self) -> int:
        return self._count + 1 - len(self._layout.features)

    def _add(self, kinds: Sequence[str]) -> None:
        """Raises `NoRoom` once the whole part has had too many tries."""
        while self._tries and self._left:
            self._tries -= 1
            kind = self._rolls.pick(kinds)
            if self._pair or _PARTNER.get(kind) not in self._kinds:
                try:
                    self._rolls.pick(RULES[kind])(self._layout)
                except NoRoom:
                    continue
                self._kinds.add(kind)
                return
        raise NoRoom
