"""A server with no CAD kernel, which stands for one that imports a library that it seldom uses."""

import contextlib
import os
import sys
from fractions import Fraction

from pytest_nurb.runtime import forkserver, helpers, machine

Number = Fraction | None


def run(code):
    return str(eval(code)).encode()


def each(codes, helpers=0, share=helpers.side_by_side):
    with contextlib.closing(share(run, codes, helpers)) as answers:
        return b" ".join(answers)


def main():
    # Whatever else this machine is doing.
    helpers.wait_for_idle_core = lambda needless, _: not needless()
    forkserver.serve([run, each], lambda: (machine, os, sys))
