"""What a tool call's step says before it is opened."""

import re

from pytest_nurb.harness.core.trace import ToolCall, member

_MOST_READ = 2000
_SHELL = re.compile(r"""\A\S*\b(?:ba|z)?sh -l?c (['"]?)(.*)\1\Z""", re.DOTALL)
_INTO_PROJECT = re.compile(r"""\Acd ["']?(?:<workspace>|\$PWD|\$\(pwd\))/?["']?[ ]*(?:&&|;|\n)""")
# Nearly every script opens alike, and a switch tells one edit from no other.
_SAYS_NOTHING = re.compile(r"(?:(?:from \S+ )?import |sys\.path\.)[^;]*|replace_all: \w+")


def purpose(call: ToolCall) -> str:
    """The agent's own description of the call, where its CLI asks for one."""
    description = member(call.arguments, "description")
    return description if isinstance(description, str) else ""


def gist(arguments: str) -> str:
    """The start of them on one line, without what all calls share. Give it cleared text."""
    text = _INTO_PROJECT.sub("", _SHELL.sub(r"\2", arguments))[:_MOST_READ]
    words = (" ".join(line.split()) for line in text.replace("<workspace>/", "").splitlines())
    return " ".join(line for line in words if line and not _SAYS_NOTHING.fullmatch(line))
