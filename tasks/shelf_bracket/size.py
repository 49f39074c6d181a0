"""The bracket's sizes, and the limits that follow from them."""

import math
from dataclasses import dataclass, replace

from pytest_nurb.geometry import Screw
from pytest_nurb.task import Dice, vary

# The powers of each size by which the reference's volume, sag and sway grow, so that every seed
# is as tight as seed 13. `python -m benchmarks.elasticity fit` finds them.
POWERS = {
    "reach": (0.80, 2.90, 2.64),
    "screw_spacing": (0.09, 0.29, 0.12),
    "headroom": (0.29, -1.63, -0.14),
    "setback": (-0.03, -0.36, -0.01),
    "width": (0.69, -0.86, -2.36),
    "pad": (0.01, -0.04, -0.05),
    "seat": (0.02, 0.09, 0.05),
    "thickness": (0.94, -1.00, -0.90),
    "shank": (0.17, -0.21, -0.22),
}


@dataclass(frozen=True)
class Size:
    reach: float = vary(90.0, 82.0, 100.0)
    screw_spacing: float = vary(46.0, 42.0, 52.0)
    headroom: float = vary(24.0, 23.5, 27.5)
    setback: float = vary(24.0, 21.0, 27.0)
    width: float = vary(22.0, 21.5, 24.5)
    pad: float = vary(12.0, 10.5, 12.5)
    seat: float = vary(2.5, 2.6, 2.8, step=0.05)
    thickness: float = vary(1.4, 1.25, 1.55, step=0.05, gap=0.1)
    load: float = vary(40.0, 30.0, 50.0, step=1)
    push: float = vary(20.0, 15.0, 25.0, step=1)
    modulus: float = vary(3500.0, 3000.0, 3600.0, step=50)
    shank: float = 4.0
    foot: float = 15.6
    nominal_reach: float = 90.0
    sag: float = 0.44
    sway: float = 0.279
    reference_volume: float = 10707.0
    """The last three are for the nominal reach. The limits leave room for the solver's error, so
    that the reference would meet them under an exact solver too."""

    @property
    def screw(self) -> Screw:
        return Screw(self.shank)

    @property
    def stretch(self) -> float:
        return self.reach / self.nominal_reach


def adjust(size: Size, dice: Dice) -> Size:
    shank = dice.choose("screw", (3.5, 4.2))
    # A square tunnel, stood on its corner, can take the upper driver past the top's underside.
    foot = round(math.sqrt(2) * Screw(shank).head + 2 * size.thickness + 0.9, 1)
    size = replace(size, shank=shank, foot=foot, nominal_reach=size.reach)
    public = Size()
    volume, sag, sway = (
        math.prod(
            (getattr(size, name) / getattr(public, name)) ** POWERS[name][n] for name in POWERS
        )
        for n in range(3)
    )
    softer = public.modulus / size.modulus
    return replace(
        size,
        reference_volume=float(round(public.reference_volume * volume)),
        sag=round(public.sag * sag * softer * size.load / public.load, 3),
        sway=round(public.sway * sway * softer * size.push / public.push, 3),
    )
