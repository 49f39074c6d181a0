"""The check `prints`: its verdicts, its words, its witnesses and its margins."""

import itertools

import pytest

from pytest_nurb.geometry import NARROW, Box, Part, X, Y, at_least, equal
from pytest_nurb.geometry.brep import read_solid, to_part
from pytest_nurb.task import Measurements, check, prints
from pytest_nurb.task.discovery import find_task
from tests.support import printed_shapes as s
from tests.support.printed_shapes import slab


def reaching(least):
    @check("It reaches.")
    def reach(part, size):
        return part.reaches(X, least)

    return reach


def judged(body, *job):
    return prints(job).judge(Part(body), None, Measurements())


def test_a_part_that_falls_apart_is_told_of_its_neck_and_shown_the_loose_piece():
    verdict = judged(s.notch(0.02))
    assert verdict.message.startswith(
        "expected one printed piece, found 2 pieces, since material 0.02 thick is too thin"
    )
    assert verdict.at == pytest.approx((0, 3, 0.01), abs=0.01)
    assert Box.from_bounds(verdict.witness.bounding_box()).x == pytest.approx((0, 4), abs=0.1)


def test_a_part_that_is_all_foil_has_nothing_to_print():
    assert "found nothing to lay down" in judged(slab(0, 9, 0, 9, 0, 0.05)).message


@pytest.mark.parametrize("foil", [s.fin(0.05), s.shelf(0.05), s.shelf(0.05, 2.08)])
def test_a_foil_fails_only_a_part_whose_job_needs_it(foil):
    assert judged(foil, reaching(4))
    verdict = judged(foil, reaching(10))
    assert "meets `reach`" in verdict.message
    assert "0.05 thick" in verdict.message
    assert verdict.witness.bounding_box()[0] > 0
    assert (verdict.witness - foil).volume() < 1e-9


def test_what_the_whole_part_lacks_is_not_counted_twice():
    assert judged(s.fin(0.05), reaching(30))
    assert judged(s.fin(1), reaching(10.1))


def test_a_narrow_miss_does_not_excuse_a_foil():
    assert judged(s.fin(0.05), reaching(10.1)).margin < NARROW


def test_a_job_that_cannot_be_measured_on_the_print_is_not_done():
    @check("Its fin is thin.")
    def fin(part, size):
        return at_least(0.01, part.spans(Y, (5, 1))[0].size, part.box.middle)

    assert not judged(s.fin(0.05), fin)


@pytest.mark.parametrize("name", s.SHARP)
def test_a_sharp_edge_keeps_its_size(name):
    box = Part(s.SHARP[name]).box

    @check("It has its size.")
    def overall(part, size):
        yield equal(box.x.size, part.box.x.size, box.middle)
        yield equal(box.z.size, part.box.z.size, box.middle)

    assert judged(s.SHARP[name], overall)


def test_an_overhang_is_shown_where_it_hangs():
    verdict = judged(s.ledge(6))
    assert "mm² laid on air" in verdict.message
    assert verdict.witness.bounding_box() == pytest.approx((1.66, 0, 3, 6, 6, 3.4), abs=0.05)


def test_a_bridge_that_is_a_little_long_is_a_narrow_miss():
    verdict = judged(s.bridge(32))
    assert verdict.message.startswith("expected a bridge of at most 30, found one of")
    assert verdict.margin > NARROW > judged(s.bridge(45)).margin


THICKNESSES = [0.01, 0.05, 0.1, 0.15, 0.2, 0.5]
SWEEPS = {
    "web": (s.web, THICKNESSES),
    "strap": (s.strap, THICKNESSES),
    "notch": (s.notch, THICKNESSES),
    "stalk": (s.stalk, THICKNESSES),
    "fin": (s.fin, THICKNESSES),
    "shelf": (s.shelf, THICKNESSES),
    "finger": (lambda reach: s.ledge(reach, 1), [12, 8, 4, 2.5, 1.5]),
    "slope": (lambda degrees: s.slope(degrees, 6), [80, 70, 60, 45]),
    "stairs": (lambda run: s.stairs(run, 0.2), [1.6, 1.2, 0.9, 0.5, 0.2]),
    "bridge": (s.bridge, [60, 40, 35, 33, 31, 30]),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SWEEPS)
def test_the_margin_rises_as_a_fault_shrinks(name):
    make, values = SWEEPS[name]
    job = [reaching(9)] if name in ("fin", "shelf") else []
    margins = [judged(make(value), *job).margin for value in values]
    assert all(a < b for a, b in itertools.pairwise(margins)), margins
    assert margins[-1] == 1
    assert 0 < margins[0] < margins[1] < NARROW


DOCTRINE = {
    "counterbore": "Pos(0, 0, 5) * Box(20, 20, 10) - counterbore(5.5, 12, 4, 12)",
    "countersink on its side": "Box(4, 20, 20) - Rot(0, 90, 0) * Cone(2, 7, 4.2)",
    "raised lettering": "Box(30, 20, 2) + extrude(Text('nurb', 9), 1.6)",
    "stood on a corner, with fins": "stand(Box(20, 8, 70))",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", DOCTRINE)
def test_what_nurb_recommends_prints(name, build_part):
    instance = find_task("cable_clip").instance(13)
    head = "from nurb import *\n\n@part\ndef cable_clip(bundle_diameter=8.0):\n"
    source = f"{head}    return {DOCTRINE[name]}\n"
    _, brep = build_part(instance, {instance.part_path: source})
    verdict = judged(to_part(read_solid(brep)).body)
    assert verdict, verdict.message


def test_the_job_is_about_the_shape():
    @check("It is on file.", paperwork=True)
    def on_file(part, size, measurements):
        raise AssertionError

    with pytest.raises(ValueError, match="checks of the part's shape"):
        prints([on_file])
