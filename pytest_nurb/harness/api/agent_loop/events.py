"""What the loop tells the harness."""

import json
import sys
from typing import Literal

Reason = Literal["finished", "context", "refusal", "format", "unreachable", "error"]


class Ended(Exception):
    def __init__(self, reason: Reason, message: str = "", status: int | None = None) -> None:
        super().__init__(message)
        self.reason, self.message, self.status = reason, message, status


def emit(kind: str, **fields: object) -> None:
    print(json.dumps({"type": kind, **fields}), file=sys.__stdout__, flush=True)
