"""What the reference should need at any size. The limits follow, so every seed is as tight."""

import math
from typing import NamedTuple

import numpy as np

from .dimensions import Dimensions
from .ideal import Tooth


class Figures(NamedTuple):
    give: float
    tilt: float
    volume: float


# The reference's cone, which only nurb's environment can import: how far above the mate it starts,
# its slope, and how much of the way from the key to the roots it leaves out. A test ties the two.
KNEE_HEIGHT, CONE_SLOPE, CONE_MARGINS = 1.38, 0.9, 0.25

# Each term's share in the logarithm of each figure. `python -m benchmarks.gear fit` finds them.
FACTORS = {
    "one": (1.36107, 1.61389, 2.92986),
    "root": (0.80494, 0.33678, 1.29303),
    "tooth": (1.94366, 1.58389, 0.42593),
    "neck": (-0.87812, -0.20591, 0.09258),
    "land": (-0.04473, -0.08391, 0.01824),
    "face": (-0.58751, -0.8637, 0.04633),
    "mate": (0.16793, -0.96026, 0.41654),
    "above": (-0.14763, -0.34494, 0.0612),
    "bore": (0.00633, -0.00069, -0.23798),
    "hub": (-0.42136, -0.29122, 0.07136),
    "key": (-0.01946, 0.01499, 0.04033),
    "wheel": (0.43646, 0.40649, -0.68476),
    "clearance": (0.05668, 0.06163, 0.04373),
    "wall": (-0.26218, -0.32786, 0.15785),
    "teeth": (-0.33678, 0.00029, 0.14549),
    "steeper": (0.15272, 0.36464, -0.14555),
    "root steeper": (-0.07408, -0.19681, 0.09024),
    "root wheel": (-0.17536, 0.02994, 0.42439),
    "face wheel": (0.09112, 0.30608, -0.18362),
    "tooth wheel": (-0.45956, -0.6179, -0.11236),
    "face face": (-0.01452, 0.22735, 0.10551),
}


def expected(size: Dimensions, tooth: Tooth) -> Figures:
    logs = sum(value * np.array(FACTORS[name]) for name, value in terms(size, tooth).items())
    return Figures(*(np.exp(logs) * units(size)).tolist())


def units(size: Dimensions) -> Figures:
    """What elasticity alone says of the loads, the material and the scale."""
    per_newton = 1000 / size.modulus / size.module
    return Figures(size.load * per_newton, size.push * per_newton, size.module**3)


def terms(size: Dimensions, tooth: Tooth) -> dict[str, float]:
    """Mostly the logarithms of lengths, in modules."""
    pair, module = tooth.pair, size.module
    root, tip = pair.reach - size.clearance, tooth.tip(size.contact_ratio)
    key = math.hypot(size.shaft_diameter / 2 + size.key_height, size.key_width / 2) + size.hub_wall
    lengths = {
        "root": root,
        "tooth": tip - pair.reach,
        "neck": tooth.width(pair.reach + 0.45 * module),
        "land": tooth.width(tip),
        "face": size.face,
        "mate": size.mate_top,
        "above": size.room - size.mate_top,
        "bore": size.shaft_diameter / 2 + size.loose,
        "hub": size.hub_radius,
        "key": key,
        "wheel": root - size.hub_radius,
        "clearance": size.clearance,
        "wall": 1.0,
    }
    logs = {name: math.log(length / module) for name, length in lengths.items()}
    # On a small wheel the key steepens the reference's cone.
    run = (size.room - size.mate_top - KNEE_HEIGHT) / CONE_SLOPE
    steeper = max(key + run + CONE_MARGINS - root, 0) / module
    logs |= {"teeth": math.log(pair.teeth), "steeper": steeper}
    pairs = "root steeper", "root wheel", "face wheel", "tooth wheel", "face face"
    products = {pair: math.prod(logs[name] for name in pair.split()) for pair in pairs}
    return {"one": 1.0, **logs, **products}
