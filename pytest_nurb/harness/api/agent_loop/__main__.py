"""Usage: -m agent_loop SETTINGS.json [check]. The prompt is on stdin."""

import json
import os
import sys
from pathlib import Path

from .settings import Settings, keep_libraries_to_themselves


def main(settings_file: str, only_check: str | None = None) -> None:
    settings = Settings(**json.loads(Path(settings_file).read_text(encoding="utf-8")))
    # The model's commands have no use for the key, nor for the libraries' variables.
    key = os.environ.pop(settings.key_variable, "").strip()
    variables = dict(os.environ)
    keep_libraries_to_themselves()
    from .model import why_not_effort
    from .session import run_session

    if not only_check:
        sys.stdout = sys.stderr  # only events go to the real one
        run_session(settings, sys.stdin.buffer.read().decode(), key, variables)
    elif problem := why_not_effort(settings):
        print(problem)
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
