"""How long it takes to clean a long transcript: python benchmarks/sanitizing.py [MB]"""

import base64
import json
import random
import string
import sys
import time
from pathlib import Path

from pytest_nurb.runtime.protocol import MB
from pytest_nurb.submissions.redact.sanitizer import Sanitizer

PARTS = Path(__file__).parents[1] / "tests/parts"
PROJECT = "/tmp/nurb-trial-0a1b2c3d-x9kq2zwa/project"


def transcript(size: int) -> bytes:
    """Events that hold real parts and two paths each. One in 100 has an image and a fake key."""
    dice, sources = random.Random(0), [file.read_text() for file in sorted(PARTS.rglob("*.py"))]
    data = bytearray()
    while len(data) < size:
        event = {"id": dice.randbytes(16).hex(), "file": f"{PROJECT}/parts/a.py"}
        event["text"] = f'{dice.choice(sources)}\nFile "/home/alice/.cache/nurb/cli.py", line 3'
        if dice.random() < 0.01:
            event["image"] = base64.b64encode(dice.randbytes(50_000)).decode()
            event["out"] = "\nghp_" + "".join(dice.choices(string.ascii_letters, k=36))
        data += json.dumps(event).encode() + b"\n"
    return bytes(data)


def main() -> None:
    data, sanitizer = transcript(int((sys.argv[1:] or ["50"])[0]) * MB), Sanitizer()
    sanitizer.leaks("transcript.txt", b"")  # loads the rules
    started = time.process_time()
    clean = sanitizer.clean("transcript.txt", data)
    cleaned = time.process_time()
    left = sanitizer.leaks("transcript.txt", clean)
    print(f"{len(data) // MB} MB: cleaned in {cleaned - started:.1f} s of CPU", end=", ")
    print(f"and checked in {time.process_time() - cleaned:.1f} s, with {len(left)} leaks left")
    print(f"{clean.count(b'<redacted>')} redactions for {data.count(b'ghp_')} keys")


if __name__ == "__main__":
    main()
