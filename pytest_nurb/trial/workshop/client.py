"""The `workshop` command as an agent has it. It knows nothing of the task, and passes questions on.

A copy runs in the sandbox, so it imports only the standard library.
"""

import base64
import contextlib
import json
import os
import socket
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

DOOR = "door"
MOST_MB = 16
REFUSED = 2


def ask(arguments: Sequence[str], send: Callable[[bytes], bytes]) -> int:
    """Prints the answer, saves its files, and gives the exit status."""
    try:
        named = [each for each in arguments if os.path.isfile(each)]  # noqa: PTH113 - never raises
        if sum(Path(each).stat().st_size for each in named) > MOST_MB << 20:
            raise OSError(f"it takes files of at most {MOST_MB} MB")
        files = {each: base64.urlsafe_b64encode(Path(each).read_bytes()).decode() for each in named}
        question = json.dumps({"arguments": list(arguments), "files": files})
        if not (reply := send(question.encode() + b"\n")):
            raise OSError("no answer came. Ask again")
        answer = json.loads(reply)
        if answer["refused"]:
            raise OSError(answer["text"])
        # The files first, since `| head` may close the output.
        for name, data in answer["files"].items():
            Path(name).write_bytes(base64.urlsafe_b64decode(data))
        print(answer["text"])
    except OSError as error:
        print(f"workshop: {error}", file=sys.stderr)
        return REFUSED
    return 0


def _through_the_door(question: bytes) -> bytes:
    with socket.socket(socket.AF_UNIX) as connection:
        with contextlib.chdir(Path(__file__).parent):  # a socket's path holds only 108 bytes
            connection.connect(DOOR)
        connection.sendall(question)
        return connection.makefile("rb").read()


if __name__ == "__main__":
    sys.exit(ask(sys.argv[1:], _through_the_door))
