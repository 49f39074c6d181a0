"""The faults that a seed could put in a repair project, and the ones that it does."""

from operator import attrgetter

from pytest_nurb.grading.grade import STAGES
from pytest_nurb.proof.case import dimension
from pytest_nurb.proof.source import Source
from pytest_nurb.repair.design import Design
from pytest_nurb.repair.injection.card_faults import CardFault, card_faults
from pytest_nurb.repair.injection.script import ScriptFault, script_faults, with_added_parameters
from pytest_nurb.repair.start import Start
from pytest_nurb.task import Dice, Instance


class Faults:
    def __init__(self, design: Design, base: Instance, state: str, dice: Dice) -> None:
        self._design, self._base, self._dice = design, base, dice
        self._true_card = design.card(base.size)
        self.of_script = script_faults(base.task.folder)
        self.of_card = card_faults(self._true_card, design.parameters, dice)
        self.script: ScriptFault | None = None
        self.card: CardFault | None = None
        if state in ("script", "joint"):
            self.script = dice.choose("script", sorted(self.of_script, key=attrgetter("name")))
        if state in ("doc", "joint"):
            # With one default wrong in both places, nothing would say what it should be.
            moved = self.script.defaults if self.script else ()
            free = [each for each in self.of_card if each.default not in moved]
            self.card = dice.choose("card", sorted(free, key=attrgetter("name")))

    def __str__(self) -> str:
        return " and ".join(each.name for each in (self.script, self.card) if each) or "none"

    @property
    def start(self) -> Start:
        names = self.script.fails if self.script else ()
        return Start(
            script_fault=self.script.name if self.script else None,
            fails=tuple(n if n.partition(".")[0] in STAGES else dimension(n) for n in names),
            faulty_card=str(self.card.card) if self.card else None,
        )

    def files(self, script: ScriptFault | None, card: CardFault | None) -> dict[str, str]:
        """The part and its card, with these faults in them."""
        source = Source(self._base.solution()[self._base.part_path])
        if script:
            source = script.inject(source, self._base.size, self._dice)
        return {
            self._base.part_path: with_added_parameters(self._design, source),
            self._design.card_path: str(card.card if card else self._true_card),
        }
