"""The least that a grade can cost: nurb's builds and printability rules, in one warm process.

It runs in the runtime. Each line of input is one part's builds, and each answer their time.
"""

import json
import os
import sys
import time
from pathlib import Path

import nurb.builder
import nurb.checks
from OCP.OSD import OSD_ThreadPool


def main() -> None:
    OSD_ThreadPool.DefaultPool_s(1)
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the kernel and parts print
    for line in sys.stdin:
        started = time.perf_counter()
        for number, (project, part, overrides) in enumerate(json.loads(line)):
            os.chdir(project)
            try:
                shape, _, _ = nurb.builder.build(Path(project, part), overrides=overrides or None)
                if number == 0:
                    nurb.checks.run(shape, nurb.checks.Context())
            except Exception:
                if number == 0:
                    break  # a part that fails the gate needs nothing more
        print(time.perf_counter() - started, file=answers, flush=True)


if __name__ == "__main__":
    main()
