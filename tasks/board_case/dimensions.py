"""The numbers of one instance. Those that the instruction does not state are in the datasheet."""

import math
from dataclasses import dataclass

from pytest_nurb.task import vary

BRIDGE = 30.0
"""The longest flat roof that nurb's rules let a printer span."""
LINTEL = 2.0
LEAD_IN = 0.5


@dataclass(frozen=True)
class Dimensions:
    clearance: float = vary(0.3, 0.22, 0.4, step=0.02, gap=0.02)
    slide: float = vary(2.5, 2.0, 3.2)
    lift: float = vary(1.2, 1.0, 1.6)
    wall: float = vary(2.0, 1.7, 2.4)
    gap: float = vary(1.0, 0.8, 1.3)
    pilot: float = vary(2.5, 2.0, 2.9, gap=0.2)
    screw_depth: float = vary(5.0, 4.4, 5.6)
    screw_wall: float = vary(1.3, 1.1, 1.5)
    prop: float = vary(3.0, 2.6, 3.4)
    reach: float = vary(8.0, 7.5, 9.0)

    length: float = vary(84.0, 78.0, 92.0)
    width: float = vary(58.0, 54.0, 66.0)
    thickness: float = vary(1.6, 1.2, 2.0)
    deepest: float = vary(10.0, 9.0, 11.0)
    ribbon_width: float = vary(33.2, 32.4, 34.4)
    ribbon_height: float = vary(8.9, 8.0, 9.8)
    jack_height: float = vary(11.0, 9.6, 12.0)
    usb_height: float = vary(7.0, 6.4, 7.8)
    layout: int = 13
    """The seed of where everything is on the board."""
    revision: int = 0

    @property
    def core(self) -> float:
        """The radius of the least standoff that holds a screw."""
        return self.pilot / 2 + self.screw_wall

    @property
    def seat(self) -> int:
        return round(math.pi * ((self.core + 0.65) ** 2 - self.pilot**2 / 4))

    @property
    def contact(self) -> int:
        return round(4 * self.seat + 3 * self.prop**2 + 10)

    @property
    def stopper(self) -> float:
        """The diameter of what closes a screw hole that goes right through."""
        return self.pilot + 0.4

    @property
    def headroom(self) -> float:
        """Just enough for a roof that prints over the ribbon's receptacle as it slides in."""
        haunch = (self.ribbon_width - BRIDGE) / 2 + self.clearance
        return math.ceil(10 * (self.lift + self.clearance + haunch) + 1.5) / 10

    @property
    def rim(self) -> float:
        return round(self.jack_height + 0.5 + self.headroom + LINTEL, 1)
