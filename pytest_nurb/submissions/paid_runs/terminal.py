"""Talking to the person who pays. Their text, and a stranger's, is never read as markup."""

import contextlib
import os
import sys
import termios
from collections.abc import Mapping

import questionary
from prompt_toolkit.input.typeahead import clear_typeahead
from rich.console import Console
from rich.status import Status
from rich.text import Text

from pytest_nurb.files import printable

STYLE = questionary.Style(
    [
        ("qmark", "fg:ansicyan bold"),
        ("pointer", "fg:ansicyan bold"),
        ("highlighted", "fg:ansicyan bold"),
        ("selected", "noreverse"),
        ("answer", "fg:ansicyan"),
        ("instruction", "fg:ansibrightblack"),
        ("disabled", "fg:ansibrightblack"),
    ]
)
_WIDEST = 96


def has_terminal() -> bool:
    return os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def say(text: str = "", style: str = "") -> None:
    console = Console()
    console.width = min(console.width, _WIDEST)
    # A hung-up terminal must not stop the work from being put away.
    with contextlib.suppress(OSError):
        console.print(Text(printable(text), style), soft_wrap=not console.is_terminal)


def show(text: str, style: str = "bold") -> None:
    """A command, path or URL, unbroken so that it can be copied."""
    with contextlib.suppress(OSError):
        Console().print(Text(f"  {printable(text)}", style), soft_wrap=True)


def show_facts(facts: Mapping[str, str]) -> None:
    say()
    for name, value in facts.items():
        show(f"{name:<{max(map(len, facts))}}  {value}".replace("\n", "\\n"), "")
    say()


def confirm(question: str) -> bool:
    asked = questionary.confirm(question, auto_enter=False, style=STYLE)
    # An Enter from before the question was shown must not agree to pay, or to publish.
    clear_typeahead(asked.application.input)
    with contextlib.suppress(termios.error):
        termios.tcflush(0, termios.TCIFLUSH)
    return bool(answer(asked))


def answer(question: questionary.Question) -> object:
    try:
        return question.unsafe_ask()
    except EOFError:
        raise KeyboardInterrupt from None


def busy(doing: str) -> Status:
    """A spinner, which shows only on a terminal."""
    return Status(Text(printable(doing), "dim"), console=Console())
