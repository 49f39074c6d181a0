"""Whether a shell command plainly kills the CLI that runs it.

Only plainly: an agent that stops its own background job must not be blamed for a kill from outside.
"""

import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import PurePath

_WRAPPERS = ("sudo", "xargs", "exec", "nohup", "setsid", "command", "env", "time", "busybox")
_KEYWORDS = ("then", "do", "else", "if", "while", "!", "{")
_SHELLS = ("sh", "bash", "zsh", "dash")
_TAKES_A_VALUE = ("-s", "-n", "--signal")
_WHOLE_GROUP = ("-1", "0")


def kills_cli(command: str, processes: Mapping[str, str]) -> bool:
    """`processes` gives the CLI's name and command line, by the id that its tools see."""
    steps = list(_steps(command[:100_000]))
    if re.search(r"os\.kill(pg)?\(\s*os\.getppid\(\)", command):
        return True
    for name, words in steps:
        if name in ("pkill", "killall") and _matches(name, words, processes):
            return True
        if name == "kill" and words[:1] not in (["-0"], ["-l"]):
            targets = _targets(words)
            if any(t in _WHOLE_GROUP or t.lstrip("-") in processes or "PPID" in t for t in targets):
                return True
            looked_up = not targets or any(re.fullmatch(r"\$\{?\w*\}?", t) for t in targets)
            finders = ((n, w) for n, w in steps if n in ("pgrep", "pidof", "grep", "ps"))
            if looked_up and any(_matches(n, w, processes) for n, w in finders):
                return True
    return False


def _steps(command: str) -> Iterator[tuple[str, list[str]]]:
    """Each simple command's program and arguments, those of `sh -c '...'` included."""
    lexer = shlex.shlex(command.replace("`", " $("), posix=True, punctuation_chars="();&|\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            if word and not word.strip("();&|\n"):
                commands.append([])
            elif not re.match(r"\d*[<>]", word):
                commands[-1].append(word)
    except ValueError:
        pass  # an unclosed quote, as in a here-document's prose
    for words in commands:
        while words and (words[0] in (*_WRAPPERS, *_KEYWORDS) or re.match(r"-|\w+=", words[0])):
            words = words[1:]
        if not words:
            continue
        name = PurePath(words[0]).name
        if name in _SHELLS and len(words) > 2 and len(words[-1]) < len(command):
            yield from _steps(words[-1])
        for word in words[1:]:
            if inner := re.fullmatch(r"\$\((.*)\)", word):
                yield from _steps(inner[1])
        yield name, ["$" if word.startswith("$(") else word for word in words[1:]]


def _targets(words: list[str]) -> list[str]:
    if words[:1] and words[0] in _TAKES_A_VALUE:
        words = words[2:]
    elif words[:1] and words[0].startswith("-"):
        words = words[1:]
    return [word for word in words if word != "--"]


def _matches(program: str, words: list[str], processes: Mapping[str, str]) -> bool:
    """Whether a program that finds processes would find the CLI."""
    flags = [word for word in words if word.startswith("-")]
    if program == "ps":
        return "ppid" in " ".join(words)
    if "-0" in flags or "-P" in flags or (program == "grep" and "-v" in flags):
        return False
    pairs = zip(["", *words], words, strict=False)
    patterns = [w for before, w in pairs if w[:1] != "-" and before not in ("-u", "-s", "--signal")]
    if not patterns:
        return "-u" in flags
    names = {line.partition(" ")[0] for line in processes.values()}
    if program in ("killall", "pidof"):
        return bool(names & set(patterns))
    whole_line = program == "grep" or any(re.fullmatch(r"-[a-z]*f[a-z]*|--full", f) for f in flags)
    lines = [line.partition(" ")[2] for line in processes.values()] if whole_line else names
    try:
        return any(re.search(patterns[0], line) for line in lines)
    except re.error:
        return False
