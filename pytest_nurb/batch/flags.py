"""Searching a stored transcript again, with today's search for the answer key."""

from pytest_nurb.harness.core.registry import installed_harness
from pytest_nurb.runs.layout import TRANSCRIPT
from pytest_nurb.runs.rows import Flag
from pytest_nurb.runs.stored_trial import StoredTrial
from pytest_nurb.task import Instance
from pytest_nurb.trial.answer_key import KINDS, key_folders, scan


def flags_today(trial: StoredTrial, instance: Instance) -> list[Flag]:
    """A flag that an earlier release gave for a mere look goes, unless that look found something.

    Any other stays, since its session's search saw more than is stored, such as subagents' calls.
    """
    session = trial.session
    stored, harness = session.flags or [], installed_harness(session.harness)
    if not (transcript := trial.file(TRANSCRIPT)) or not transcript.is_file():
        return stored
    trace = harness.stored_trace(transcript.parent) if harness and harness.has_events else None
    folders = key_folders([instance.task.folder], trial.run)
    kept = [flag for flag in stored if flag.found or flag.kind not in KINDS or not harness]
    found = scan(transcript, trace, session.session_id, folders, instance)
    return [*kept, *(flag for flag in found if flag.kind not in {each.kind for each in kept})]
