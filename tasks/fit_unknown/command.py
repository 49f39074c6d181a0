"""The `workshop` command's words."""

import argparse
import math
from typing import NoReturn

from pytest_nurb.errors import BadInput
from pytest_nurb.task.workshop import Answer, Notebook, Question

from . import picture
from . import size as stated
from .bench import COSTS, Bench
from .size import Size

PICTURE = "bay.png"
HELP = f"""\
I am at the bench, with the machine, calipers and the printer. Lengths are in mm.

Free:
  workshop look          My sketch of the pegs, in words and as {PICTURE}.
  workshop log           All that I have told you so far, and what is left of the budget.

One reading each. A reading is up to {stated.CALIPER_ERROR} off, by a new amount each time.
  workshop across A      The diameter of a peg that is in reach.
  workshop over A B      Over the outsides of two such pegs.
  workshop between A B   The gap between them.
  workshop caliper N X Y Z [--along DEGREES]
                         On piece N, the width of the material or the opening at that point of
                         your model, along a level line through it. 0 is along X, and 90 along Y.

One print:
  workshop print FILE    Prints an STL file as modelled, Z up, and gives the piece a number. It must
                         be one solid, at most {stated.BED:g} each way. To make the file:
                         nurb export PART --formats stl

One try:
  workshop try N [--at X Y [--turn DEGREES]]
                         I lower piece N on to the pegs, bed side down, and push it down level. It
                         slides and turns as its walls guide it, and stops before the first layer
                         at which a peg would squeeze a wall by more than {stated.CRUSH}. I tell you
                         how far above the floor that is, to within {stated.GAP_ERROR}, and which
                         pegs are tight. If it goes right down, I tell you how each peg feels.
                         A try does the piece no harm. Every peg is in the way, unless it passes
                         through an opening or beside the piece.
                         --at is the point of your model that I hold over the sketch's origin, and
                         --turn is how far anticlockwise the sketch is then turned in your model.
                         Without them, I look for the place where it takes all the pegs best.

A request that I refuse costs nothing.

The printer has never been calibrated, but it repeats itself exactly, anywhere on its bed. It lays
0.2 layers, and heights come out true. Printers of its kind make X and Y each up to \
{stated.MOST_STRETCH:.1%} too long
or short, and up to {math.degrees(stated.MOST_SKEW):.2f}° out of square. Every wall stands out by \
the same amount, of up to {stated.MOST_SWELL},
so holes come out small. It has no other error."""


def answer(size: Size, question: Question, notebook: Notebook) -> Answer:
    bench, files = Bench(size, notebook), {}
    if not question.arguments or {"help", "--help", "-h"} & set(question.arguments):
        said = HELP
    elif (asked := _parser().parse_args(question.arguments)).what == "look":
        said = f"{picture.in_words(size.sketched)}\nThe picture is {PICTURE}."
        files[PICTURE] = picture.drawn(size.sketched)
    else:
        said = _done(bench, asked, question)
    left = ", ".join(f"{cost} {bench.left(cost)}" for cost in COSTS)
    return Answer(f"{said}\nLeft: {left}.", files)


def _done(bench: Bench, asked: argparse.Namespace, question: Question) -> str:
    match asked.what:
        case "across":
            return bench.diameter(asked.peg)
        case "over" | "between":
            return bench.span(asked.peg, asked.other, over=asked.what == "over")
        case "caliper":
            return bench.caliper(asked.piece, (asked.x, asked.y, asked.z), asked.along)
        case "print" if asked.file not in question.files:
            raise BadInput(f"there is no file {asked.file}")
        case "print":
            return bench.print_piece(asked.file, question.files[asked.file])
        case "try" if asked.turn and not asked.at:
            raise BadInput("--turn needs --at")
        case "try":
            return bench.try_on(asked.piece, asked.at and tuple(asked.at), asked.turn)
    return "\n".join(entry.said for entry in bench.log.entries) or "Nothing yet."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See: workshop help")


def number(text: str) -> float:
    if not abs(value := float(text)) < 10_000:
        raise ValueError(text)
    return value


def _parser() -> _Parser:
    parser = _Parser(prog="workshop")
    add = parser.add_subparsers(dest="what", metavar="request", required=True).add_parser
    add("look")
    add("log")
    add("across").add_argument("peg")
    for span in (add("over"), add("between")):
        span.add_argument("peg")
        span.add_argument("other")
    add("print").add_argument("file")
    caliper, trying = add("caliper"), add("try")
    caliper.add_argument("piece", type=int)
    for axis in "xyz":
        caliper.add_argument(axis, type=number)
    caliper.add_argument("--along", type=number, default=0.0)
    trying.add_argument("piece", type=int)
    trying.add_argument("--at", type=number, nargs=2)
    trying.add_argument("--turn", type=number, default=0.0)
    return parser
