"""Usage, with the Python of `--harness api`: api_sessions.py SOURCE_FOLDER SESSIONS.json.

Runs many sessions of its loop for one import of litellm, which takes seconds.
"""

import json
import os
import sys
import time
from pathlib import Path


def main(source, listing):
    sys.path.insert(0, source)
    from agent_loop.settings import Settings, keep_libraries_to_themselves

    variables = dict(os.environ, SHELL="/bin/bash")
    keep_libraries_to_themselves()
    from agent_loop import model, session

    model.time = type("Hasty", (), {"sleep": staticmethod(lambda _: time.sleep(0))})
    for folder in json.loads(Path(listing).read_text()):
        os.chdir(f"{folder}/project")
        settings = Settings(**json.loads(Path("../agent/settings.json").read_text()))
        with Path("../transcript.txt").open("w") as sys.__stdout__:
            session.run_session(settings, "Make {{ it }}.", "dummy", variables)


if __name__ == "__main__":
    main(*sys.argv[1:])
