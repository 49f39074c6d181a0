"""Reading an agent's shell command by its words, for what it could have looked at."""

import re

_WORD = r"""(?:'[^']{0,4000}'|"[^"]{0,4000}"|[^\s'"|;&]{1,400})"""
_HERE_TEXT = re.compile(
    r"""(\b(?:cat|tee|commit)\b[^\n<|;&]{0,200}<<-?\s?['"]?(\w{1,40})\b[^\n]{0,400})\n.*?(?:^\s{0,40}\2$|\Z)""",
    re.MULTILINE | re.DOTALL,
)
_MESSAGE = re.compile(rf"(?:\s-[a-z]{{0,3}}m|\s--message)[ =]?(?=['\"]){_WORD}")
# Not text that is piped on, or that holds a command of its own.
_SAID = re.compile(r"""\b(?:echo|printf) (?:'[^']{0,4000}'|"[^"`(]{0,4000}")(?! ?\|(?!\|))""")
_LEFT_OUT = re.compile(
    rf"(?:\bgrep -[a-zA-Z]{{0,4}}v[a-zA-Z]{{0,4}} |--exclude(?:-dir)?[ =]"
    rf"|(?:-not|!) -(?:path|name) |(?:-g|--glob)[ =](?=['\"]?!)){_WORD}"
)
_BETWEEN = re.compile(r"[;\n]|&&|\|\|")


def without_mentions(command: str) -> str:
    """Less the text that it only writes down, and the names that it leaves out of a search."""
    command = _HERE_TEXT.sub(r"\1", command)
    for mention in (_MESSAGE, _SAID, _LEFT_OUT):
        command = mention.sub("", command)
    return command


def has_several_parts(command: str) -> bool:
    """If so, nothing tells which of them printed a line."""
    parts = (part.split() for part in _BETWEEN.split(command))
    return sum(words[0] not in ("cd", "echo", "true") for words in parts if words) > 1
