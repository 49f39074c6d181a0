"""Which levels an agent can leave out, because they are ties.

A level that an agent leaves out counts as 1 in every claim against it, and as 0 in its own. So no
choice that is made here can cause a wrong answer. A poor one only makes the race longer.
"""

from itertools import groupby

import numpy as np

from pytest_nurb.race.question import Outlook, Question

_LEAST_SEEN = 4
"""Instances of that level and those beyond it, before a tie is believed."""
_NEAR = 0.25
"""Of the margin: the most that a tie may be short of 1, or above 0."""


def left_out(question: Question, outlook: Outlook) -> np.ndarray:
    """Agents by tasks.

    A rival climbs past the low levels that both it and the favourite pass. The favourite stops
    below the high levels at which all score nothing. The other side keeps running there, so a level
    comes back as soon as it is no longer a tie.
    """
    tasks, seen, favourite = question.tasks, question.seen, outlook.favourite
    rivals = [int(each) for each in np.flatnonzero(outlook.sessions) if each != favourite]
    # Either way the rival gains no evidence of its own, so it is only for one that is behind.
    scores = question.scores.round(9)
    behind = [each for each in rivals if scores[each] < scores[favourite]]
    near, means = _NEAR * question.margin, question.task_scores
    perfect, hopeless = means >= 1 - near, means <= near
    left = np.zeros(seen.shape, dtype=bool)
    for _, levels in groupby(range(len(tasks)), lambda place: tasks[place].task):
        if len(rising := list(levels)) == 1:
            continue
        for rival in behind:
            tied = (perfect[favourite] & perfect[rival])[rising]
            left[rival, rising] = _from_the_start(tied, seen[rival, rising])
        if behind and behind == rivals:
            falling = rising[:0:-1]  # an agent that runs nothing proves nothing
            tied = np.asarray(hopeless[[favourite, *rivals]].all(0))[falling]
            left[favourite, falling] = _from_the_start(tied, seen[favourite, falling])
    return left


def _from_the_start(tied: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """An unbroken run of ties, in which each one also speaks for those before it."""
    run = np.logical_and.accumulate(tied)
    return np.asarray(run & (np.cumsum((seen * run)[::-1])[::-1] >= _LEAST_SEEN))
