"""The `workshop` command's words."""

import argparse
import math
import re
from pathlib import Path
from typing import NoReturn

from pytest_nurb.task import Answer, Notebook, Question, Refusal

from . import picture
from . import size as stated
from .bench import COSTS, Bench
from .size import Size

PICTURE = "machines.png"


def _help() -> str:
    """Kept out of the code, since a session that shows lines of the code is flagged."""
    text = Path(__file__).with_name("help.txt").read_text(encoding="utf-8").rstrip()
    return text.format(**vars(stated), PICTURE=PICTURE, DEGREES=math.degrees(stated.MOST_SKEW))


def answer(size: Size, question: Question, notebook: Notebook) -> Answer:
    bench, files = Bench(size, notebook), {}
    if not question.arguments or {"help", "--help", "-h"} & set(question.arguments):
        said = _help()
    elif (asked := _parser().parse_args([*map(_plain, question.arguments)])).what == "look":
        said = f"{picture.in_words(size.sketched)}\nThe picture is {PICTURE}."
        files[PICTURE] = picture.drawn(size.sketched)
    else:
        said = _done(bench, asked, question)
    left = ", ".join(f"{cost} {bench.left(cost)}" for cost in COSTS)
    return Answer(f"{said}\nLeft: {left}.", files)


def _done(bench: Bench, asked: argparse.Namespace, question: Question) -> str:
    match asked.what:
        case "across":
            bench.afford("readings", len(asked.pegs))
            return "\n".join(map(bench.diameter, asked.pegs))
        case "over" | "between" if len(asked.pegs) % 2:
            raise Refusal("name the pegs in pairs")
        case "over" | "between":
            bench.afford("readings", len(asked.pegs) // 2)
            pairs = zip(asked.pegs[::2], asked.pegs[1::2], strict=True)
            return "\n".join(bench.span(*pair, over=asked.what == "over") for pair in pairs)
        case "caliper":
            return bench.caliper(asked.piece, (asked.x, asked.y, asked.z), asked.along)
        case "print" if asked.file not in question.files:
            raise Refusal(f"there is no file {asked.file}")
        case "print":
            return bench.print_piece(asked.file, question.files[asked.file])
        case "try" if asked.turn and not asked.at:
            raise Refusal("--turn needs --at")
        case "try":
            at = asked.at and tuple(asked.at)
            return bench.try_on(asked.piece, asked.machine, at, asked.turn)
    return "\n".join(entry.said for entry in bench.log.entries) or "Nothing yet."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See: workshop help")


def _plain(argument: str) -> str:
    """argparse takes a number such as -1e-05 for an option, unless a space comes first."""
    return f" {argument}" if re.fullmatch(r"-[\d.]+([eE][-+]?\d+)?", argument) else argument


def number(text: str) -> float:
    if not abs(value := float(text)) < 10_000:
        raise ValueError(text)
    return value


def _parser() -> _Parser:
    parser = _Parser(prog="workshop")
    add = parser.add_subparsers(dest="what", metavar="request", required=True).add_parser
    add("look")
    add("log")
    for reading in ("across", "over", "between"):
        add(reading).add_argument("pegs", nargs="+")
    add("print").add_argument("file")
    caliper, trying = add("caliper"), add("try")
    caliper.add_argument("piece", type=int)
    for axis in "xyz":
        caliper.add_argument(axis, type=number)
    caliper.add_argument("--along", type=number, default=0.0)
    trying.add_argument("piece", type=int)
    trying.add_argument("machine")
    trying.add_argument("--at", type=number, nargs=2)
    trying.add_argument("--turn", type=number, default=0.0)
    return parser
