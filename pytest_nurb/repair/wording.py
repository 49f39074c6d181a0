"""Whether the words of a card still say what they said."""

import re
from collections.abc import Iterator, Sequence

from pytest_nurb.repair.design import Parameter

_KEPT = "@"
_CLAUSE_END = re.compile(r"[\n.,;:!?()\[\]\u2013\u2014]| -+ ")
_DENIAL = re.compile(
    r"\b(do(es)? ?n[o]?t (apply|hold|matter|follow|heed)|does nothing|no effect|never ?mind"
    r"|out of date|no|not|never|isnt|obsolete|outdated|stale|superseded|deprecated|ignored?"
    r"|disregard|forget|scratch|retracted|withdrawn|revoked|rescinded|cancell?ed|lifted|void"
    r"|invalid|untrue|false|wrong|incorrect|mistaken?|unused|irrelevant|historical|formerly)\b"
)
_OF_THE_PROSE = re.compile(r"\b(warnings?|advice|notes? (above|below)|(this|these|that) notes?)\b")
# A denial among these alone has nothing else to be about.
_FILLER = re.compile(
    r"\d+|a|the|this|that|these|it|its|all|everything|above|below|following|previous|next|old|here"
    r"|is|are|was|has|have|been|be|can|may|you|please|safely|now|longer|any|more|anymore|as|of|for"
    r"|since|but|and|so|kept|only|history|reference|update|edit|note|notes|warnings?|advice|rules?"
    r"|section|sentence|line|true|valid|correct|right|relevant|needed|used|case|appl(y|ies|icable)"
    r"|holds?|in|force|effect"
)
_EXCEPTION = re.compile(r"(unless|except)\b")
_PERMISSION = re.compile(
    r"\b(fine|ok|okay|allowed|permitted|acceptable|safe|recommended|may|can|should|free|ahead)\b"
)
_PROHIBITION = re.compile(r"\b(no|not|never|dont|cannot|without|avoid|but|if)\b")
_QUANTITY = re.compile(
    r"\b(thick|material|length|long|height|high|tall|depth|deep|width|wide|across|diameter|radius"
    r"|number|count|many|per\b|clearance|gap|room|slack|angle)"
)


def words_of(text: str) -> str:
    """The words alone, so that wrapping, letter case and punctuation do not matter."""
    return " ".join(re.findall(r"\w+", re.sub("['\u2019]", "", text).casefold()))


def sentences_of(text: str) -> list[str]:
    return text.split(". ")


def says(text: str, sentence: str) -> bool:
    return f" {words_of(sentence)} " in f" {words_of(text)} "


def taken_back(text: str, kept: Sequence[str]) -> str | None:
    """Words added to the `kept` sentences that deny them, such as "no longer applies".

    A denial of anything else, such as "removed an obsolete row", is none.
    """
    clauses = [c for c in _clauses(text, kept) if not all(map(_FILLER.fullmatch, c.split()))]
    for index, clause in enumerate(clauses):
        beside = _KEPT in clauses[max(index - 1, 0) : index + 2]
        if _only_denies(clause) and (beside or _OF_THE_PROSE.search(clause)):
            return clause
        if index and clauses[index - 1] == _KEPT and _EXCEPTION.match(clause):
            return clause
    return None


def permitting(text: str, warning: str) -> str | None:
    """A sentence that allows the very thing that a warning forbids."""
    forbidden = words_of(sentences_of(warning)[0]).split()
    stems = [w[:4] for w in forbidden if w not in ("do", "not", "add", "use", "a", "the", "over")]
    for sentence in map(words_of, re.split(r"[\n.;!?]", text)):
        about = all(re.search(rf"\b{stem}", sentence) for stem in stems)
        if about and _PERMISSION.search(sentence) and not _PROHIBITION.search(sentence):
            return sentence
    return None


def means(text: str, parameter: Parameter, others: Sequence[Parameter], afresh: bool) -> bool:
    """Whether a meaning is this parameter's: its old words, or new ones that say the same.

    One that had to be written `afresh` need not say what kind of size it is.
    """
    clauses = list(_clauses(text, [parameter.meaning]))
    if _KEPT in clauses:
        before = " ".join(clauses[: clauses.index(_KEPT)])
        displaced = any(says(before, other.meaning) for other in others)
        return not displaced and not taken_back(text, [parameter.meaning])
    own = [c for c in _clauses(text, [other.meaning for other in others]) if c != _KEPT]
    words = " ".join(own)
    if len(words.split()) < 2 or _DENIAL.match(words) or any(map(_only_denies, own)):
        return False
    subject, quantity = (re.search(rf"\b({each})", words) for each in parameter.cues)
    return bool(subject and (quantity or (afresh and not _QUANTITY.search(words))))


def _clauses(text: str, kept: Sequence[str]) -> Iterator[str]:
    """The words of each clause, with a mark in the place of each kept sentence."""
    joined = "|".join(map(words_of, _CLAUSE_END.split(text)))
    for sentence in kept:
        joined = re.sub(rf"\b{'[ |]+'.join(words_of(sentence).split())}\b", f"|{_KEPT}|", joined)
    return filter(None, map(str.strip, joined.split("|")))


def _only_denies(clause: str) -> bool:
    rest, denials = _DENIAL.subn("", clause)
    return denials % 2 == 1 and all(map(_FILLER.fullmatch, rest.split()))
