"""How long prompts take to make: python benchmarks/prompts.py [COUNT]"""

import itertools
import sys
import time

from pytest_nurb import instances


def main() -> None:
    count = int((sys.argv[1:] or ["10000"])[0])
    for suite, levels in (("core", None), ("generated", None), ("generated", 1), ("generated", 5)):
        started = time.process_time()
        chosen = instances(suite=suite, seeds=itertools.count(), levels=levels)
        longest = max(len(each.prompt) for each in itertools.islice(chosen, count))
        seconds = time.process_time() - started
        level = f" at level {levels}" if levels else ""
        print(f"{count} {suite}{level}: {seconds:.1f} s of CPU, up to {longest} characters each")
    print("OpenCascade was", "loaded" if "OCP" in sys.modules else "not loaded")


if __name__ == "__main__":
    main()
