"""From a model's whole reply to the files that it gives. docs/training.md has the rules."""

from pytest_nurb.grading.completion.answer import Completion, answer_in
from pytest_nurb.grading.completion.files import files_in

__all__ = ["Completion", "answer_in", "files_in"]
